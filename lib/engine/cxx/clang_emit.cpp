// Generates IR for the part of the syntax tree that is needed.
#include "cxx/clang_unit.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/GlobalDecl.h>
#include <llvm/IR/Module.h>

using namespace clang;

namespace
{

bool is_root(const Decl &decl, bool exports)
{
    const auto *variable = dyn_cast<VarDecl>(&decl);
    if (!variable && !isa<FunctionDecl>(decl))
        return isa<FileScopeAsmDecl>(decl);
    if (exports)
        return true;
    return variable ? variable->getType().getAddressSpace() == LangAS::opencl_global
                    : decl.hasAttr<portable::KernelAttr>();
}

// The first declarations of the roots and of everything that they name.
llvm::DenseSet<const Decl *> find_reachable(const clang_unit &unit, bool exports)
{
    llvm::DenseSet<const Decl *> reached;
    llvm::SmallVector<const Decl *, 32> pending;
    const auto reach = [&](const Decl *decl) {
        if (reached.insert(decl->getCanonicalDecl()).second)
            pending.push_back(decl);
    };
    const auto follow = [&](const Stmt &node) {
        if (const auto *reference = dyn_cast<DeclRefExpr>(&node)) {
            const ValueDecl *named = reference->getDecl();
            const auto *variable = dyn_cast<VarDecl>(named);
            if (variable ? !variable->isLocalVarDeclOrParm() || variable->hasExternalStorage()
                         : isa<FunctionDecl>(named))
                reach(named);
        }
    };
    // An alias names its target only by symbol, so it could be anything.
    const bool has_alias =
        llvm::any_of(unit.top_level, [](const Decl *decl) { return decl->hasAttr<AliasAttr>(); });
    for (const Decl *decl : unit.top_level)
        if (is_root(*decl, exports || has_alias))
            reach(decl);
    // Often all is reached long before every body has been walked.
    const auto is_settled = [&](const Decl *decl) {
        return !isa<FunctionDecl, VarDecl>(decl) || reached.contains(decl->getCanonicalDecl());
    };
    auto unsettled = unit.top_level.begin();
    while (!pending.empty()) {
        unsettled = std::find_if_not(unsettled, unit.top_level.end(), is_settled);
        if (unsettled == unit.top_level.end())
            break;
        const Decl *decl = pending.pop_back_val();
        const auto *variable = dyn_cast<VarDecl>(decl);
        if (const Decl *definition = variable ? variable->getInitializingDeclaration() : decl)
            walk(*definition, follow);
    }
    return reached;
}

// C99 gives a plain `inline` function no body of its own, but a kernel has nowhere else to find
// one. It becomes an ordinary function here, and is made internal once it has been emitted.
void give_inline_a_body(clang_unit &unit, FunctionDecl &function)
{
    if (!function.doesThisDeclarationHaveABody() ||
        unit.ast->GetGVALinkageForFunction(&function) != GVA_AvailableExternally)
        return;
    for (FunctionDecl *decl : function.redecls()) {
        decl->setInlineSpecified(false);
        decl->setImplicitlyInline(false);
    }
    if (!function.hasAttr<portable::KernelAttr>())
        unit.inline_only.insert(&function);
}

void emit_c(clang_unit &unit, bool exports)
{
    const llvm::DenseSet<const Decl *> reached = find_reachable(unit, exports);
    std::vector<Decl *> needed;
    for (Decl *decl : unit.top_level) {
        if (!reached.contains(decl->getCanonicalDecl()))
            continue;
        if (auto *function = dyn_cast<FunctionDecl>(decl))
            give_inline_a_body(unit, *function);
        needed.push_back(decl);
    }
    for (Decl *decl : needed)
        unit.generator->HandleTopLevelDecl(DeclGroupRef(decl));
    for (VarDecl *variable : unit.tentative)
        if (reached.contains(variable->getCanonicalDecl()))
            unit.generator->CompleteTentativeDefinition(variable);
}

// C++ calls much that its source does not name. But the code generator itself leaves out the inline
// functions that nothing uses, so in a program all but the kernels become such.
void emit_cxx(const clang_unit &unit, bool exports)
{
    for (Decl *decl : unit.top_level) {
        auto *function = dyn_cast<FunctionDecl>(decl);
        if (function && !exports && !is_root(*function, false))
            function->setImplicitlyInline();
    }
    for (Decl *decl : unit.top_level)
        unit.generator->HandleTopLevelDecl(DeclGroupRef(decl));
}

} // namespace

LLVMModuleRef clang_emit(clang_unit *unit, const clang_setup *setup, bool exports)
{
    const CompilerInvocation &invocation = setup->invocation;
    unit->generator.reset();
    unit->ir = std::make_unique<llvm::LLVMContext>();
#if LLVM_VERSION_MAJOR < 16
    // Translator 15 needs typed pointers.
    unit->ir->setOpaquePointers(false);
#endif
    unit->generator = std::unique_ptr<CodeGenerator>(CreateLLVMCodeGen(
        *unit->diagnostics, "", unit->file_system, invocation.getHeaderSearchOpts(),
        invocation.getPreprocessorOpts(), invocation.getCodeGenOpts(), *unit->ir));
    CodeGenerator &generator = *unit->generator;
    generator.Initialize(*unit->ast);

    if (unit->language.CPlusPlus)
        emit_cxx(*unit, exports);
    else
        emit_c(*unit, exports);
    generator.HandleTranslationUnit(*unit->ast);

    llvm::Module *module = generator.GetModule();
    if (!module)
        return nullptr;
    fold_kernel_stubs(*module);
    for (const Decl *decl : unit->inline_only)
        if (llvm::Function *function =
                module->getFunction(generator.GetMangledName(cast<FunctionDecl>(decl))))
            function->setLinkage(llvm::GlobalValue::InternalLinkage);
    return llvm::wrap(module);
}

clang_origin clang_symbol_origin(const clang_unit *unit, const char *symbol)
{
    const auto *function =
        dyn_cast_or_null<FunctionDecl>(unit->generator->GetDeclForMangledName(symbol));
    if (!function)
        return CLANG_ORIGIN_GENERATED;
    return unit->tags.count(function->getCanonicalDecl()) ? CLANG_ORIGIN_DECLARED
                                                          : CLANG_ORIGIN_SOURCE;
}

const void *clang_redeclared_tag(const clang_unit *unit, const char *symbol)
{
    const Decl *function = unit->generator->GetDeclForMangledName(symbol);
    const bool is_own = function && !function->getCanonicalDecl()->isImplicit();
    return is_own && (function->hasAttr<OverloadableAttr>() ||
                      (unit->language.CPlusPlus && !function->getAsFunction()->isExternC()))
               ? unit->tags.lookup(function->getCanonicalDecl())
               : nullptr;
}
