// Walks the finished syntax tree, and generates IR for the part of it that is needed.
#include "cxx/clang_unit.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/GlobalDecl.h>
#include <llvm/IR/Module.h>

using namespace clang;

namespace
{

// Visits a definition's code in source order. Expressions can be too deep to recurse over.
void walk(const Decl &decl, llvm::function_ref<void(const Stmt &)> visit)
{
    const auto *variable = dyn_cast<VarDecl>(&decl);
    llvm::SmallVector<const Stmt *, 64> stack = {variable ? variable->getInit() : decl.getBody()};
    while (!stack.empty()) {
        const Stmt *node = stack.pop_back_val();
        if (!node)
            continue;
        visit(*node);
        const size_t first = stack.size();
        llvm::append_range(stack, node->children());
        std::reverse(stack.begin() + first, stack.end());
        if (const auto *block = dyn_cast<BlockExpr>(node))
            stack.push_back(block->getBody());
    }
}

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

void visit_types(const Decl &decl, const clang_visitor &visitor)
{
    const auto *function = dyn_cast<FunctionDecl>(&decl);
    const auto *variable = dyn_cast<VarDecl>(&decl);
    if (!function && !variable)
        return;
    const QualType type = function ? function->getReturnType() : variable->getType();
    if (type->getBaseElementTypeUnsafe()->isHalfType())
        visitor.half_value(visitor.context, to_c(decl.getBeginLoc()));
    if (function)
        for (const ParmVarDecl *parameter : function->parameters())
            visit_types(*parameter, visitor);
}

void visit_arguments(const clang_unit &unit, const CallExpr &call, const clang_visitor &visitor)
{
    const void *tag = unit.tags.lookup(call.getCalleeDecl());
    for (unsigned i = 0; tag && i < call.getNumArgs(); i++) {
        const Expr *argument = call.getArg(i);
        const bool is_complex = argument->getType()->isAnyComplexType();
        if (is_complex != argument->IgnoreImpCasts()->getType()->isAnyComplexType())
            visitor.argument_converted(visitor.context, tag, i, is_complex,
                                       to_c(argument->getExprLoc()));
    }
}

} // namespace

void clang_visit(const clang_unit *unit, const clang_visitor *visitor)
{
    const auto visit = [&](const Stmt &node) {
        if (const auto *statement = dyn_cast<DeclStmt>(&node))
            for (const Decl *local : statement->decls())
                visit_types(*local, *visitor);
        if (const auto *call = dyn_cast<CallExpr>(&node))
            visit_arguments(*unit, *call, *visitor);
        const auto *value = dyn_cast<Expr>(&node);
        if (value && value->isPRValue() && !value->getType().isNull() &&
            value->getType()->isHalfType())
            visitor->half_value(visitor->context, to_c(value->getBeginLoc()));
    };
    for (const Decl *decl : unit->top_level) {
        visit_types(*decl, *visitor);
        const auto *function = dyn_cast<FunctionDecl>(decl);
        if (!function || function->doesThisDeclarationHaveABody())
            walk(*decl, visit);
    }
}

LLVMModuleRef clang_emit(clang_unit *unit, const clang_setup *setup, bool exports)
{
    const CompilerInvocation &invocation = setup->invocation;
    unit->generator.reset();
    unit->ir = std::make_unique<llvm::LLVMContext>();
#if LLVM_VERSION_MAJOR < 16
    // Translator 15 needs typed pointers.
    unit->ir->setOpaquePointers(false);
#endif
    unit->generator.reset(CreateLLVMCodeGen(
        *unit->diagnostics, "", unit->file_system, invocation.getHeaderSearchOpts(),
        invocation.getPreprocessorOpts(), invocation.getCodeGenOpts(), *unit->ir));
    CodeGenerator &generator = *unit->generator;
    generator.Initialize(*unit->ast);

    const llvm::DenseSet<const Decl *> reached = find_reachable(*unit, exports);
    std::vector<Decl *> needed;
    for (Decl *decl : unit->top_level) {
        if (!reached.contains(decl->getCanonicalDecl()))
            continue;
        if (auto *function = dyn_cast<FunctionDecl>(decl))
            give_inline_a_body(*unit, *function);
        needed.push_back(decl);
    }
    for (Decl *decl : needed)
        generator.HandleTopLevelDecl(DeclGroupRef(decl));
    for (VarDecl *variable : unit->tentative)
        if (reached.contains(variable->getCanonicalDecl()))
            generator.CompleteTentativeDefinition(variable);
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
