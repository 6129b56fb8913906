// Finds the part of a C program's syntax tree that its module needs.
#include "cxx/clang_unit.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>

using namespace clang;

namespace
{

bool is_exported(const FunctionDecl &function)
{
    const FunctionDecl *definition = function.getDefinition();
    return !definition || definition->hasAttr<UsedAttr>() ||
           !isDiscardableGVALinkage(function.getASTContext().GetGVALinkageForFunction(definition));
}

bool is_root(const Decl &decl, bool exports)
{
    if (const auto *variable = dyn_cast<VarDecl>(&decl))
        return exports || variable->getType().getAddressSpace() == LangAS::opencl_global;
    if (const auto *function = dyn_cast<FunctionDecl>(&decl))
        return function->hasAttr<portable::KernelAttr>() || (exports && is_exported(*function));
    return isa<FileScopeAsmDecl>(decl);
}

// These name their target only by its symbol, so it could be anything.
bool has_other_symbol(const Decl *decl)
{
    return decl->hasAttrs() && (decl->hasAttr<AliasAttr>() || decl->hasAttr<AsmLabelAttr>());
}

} // namespace

DeclSet find_reachable(const clang_unit &unit, bool exports,
                       llvm::function_ref<void(const Decl &)> complete)
{
    DeclSet reached;
    llvm::SmallVector<const Decl *, 32> pending;
    const auto reach = [&](const Decl *decl) {
        if (!reached.insert(decl->getCanonicalDecl()).second)
            return;
        complete(*decl->getCanonicalDecl());
        pending.push_back(decl);
    };
    const auto follow = [&](const Stmt &node) {
        if (const auto *reference = dyn_cast<DeclRefExpr>(&node)) {
            const ValueDecl *named = reference->getDecl();
            const auto *variable = dyn_cast<VarDecl>(named);
            if (variable ? !variable->isLocalVarDeclOrParm() || variable->hasExternalStorage()
                         : isa<FunctionDecl>(named))
                reach(named);
        } else if (const auto *statement = dyn_cast<DeclStmt>(&node)) {
            for (const Decl *local : statement->decls())
                if (const auto *cleanup = local->getAttr<CleanupAttr>())
                    reach(cleanup->getFunctionDecl());
        }
    };
    const auto is_settled = [&](const Decl *decl) {
        return !isa<FunctionDecl, VarDecl>(decl) || reached.contains(decl->getCanonicalDecl());
    };
    const bool needs_all = llvm::any_of(unit.top_level, has_other_symbol);
    for (const Decl *decl : unit.top_level)
        if (is_root(*decl, exports) || (needs_all && !is_settled(decl)))
            reach(decl);
    // Often all is reached long before every body has been walked.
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
