// Generates IR for the part of the syntax tree that is needed.
#include "cxx/clang_unit.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/GlobalDecl.h>
#include <llvm/IR/Module.h>

using namespace clang;

namespace
{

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
    if (!unit.reached[exports])
        unit.reached[exports] = find_reachable(unit, exports, [](const Decl &) {});
    const DeclSet &reached = *unit.reached[exports];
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
        if (function && !exports && !function->hasAttr<portable::KernelAttr>())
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
    // Translator 22 lowers no built-in of a module that says it is C++.
    if (llvm::NamedMDNode *version = module->getNamedMetadata("opencl.cxx.version"))
        version->eraseFromParent();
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
