// Finds the constants from which the source makes samplers.
#include "cxx/clang_unit.hpp"

#include <clang/AST/Expr.h>

using namespace clang;

namespace
{

llvm::SmallVector<uint32_t, 4> terms_of(const Expr &whole, const ASTContext &ast)
{
    llvm::SmallVector<uint32_t, 4> terms;
    llvm::SmallVector<const Expr *, 4> pending = {&whole};
    llvm::SmallPtrSet<const VarDecl *, 4> followed;
    while (!pending.empty()) {
        const Expr *term = pending.pop_back_val()->IgnoreParenCasts();
        const auto *both = dyn_cast<BinaryOperator>(term);
        const auto *name = dyn_cast<DeclRefExpr>(term);
        const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
        Expr::EvalResult value;
        if (both && both->getOpcode() == BO_Or)
            pending.append({both->getLHS(), both->getRHS()});
        else if (variable && variable->getInit() && followed.insert(variable).second)
            pending.push_back(variable->getInit());
        else if (!term->isValueDependent() && term->EvaluateAsInt(value, ast))
            terms.push_back(static_cast<uint32_t>(value.Val.getInt().getLimitedValue()));
    }
    return terms;
}

} // namespace

void clang_visit_samplers(const clang_unit *unit, clang_sampler_visitor visit, void *context)
{
    const auto look = [&](const Stmt &node) {
        const auto *conversion = dyn_cast<CastExpr>(&node);
        if (!conversion || conversion->getCastKind() != CK_IntToOCLSampler ||
            !conversion->getSubExpr()->getType()->isIntegerType())
            return;
        const auto terms = terms_of(*conversion->getSubExpr(), *unit->ast);
        visit(context, terms.data(), terms.size(), to_c(conversion->getBeginLoc()));
    };
    for (const Decl *decl : unit->top_level) {
        const auto *function = dyn_cast<FunctionDecl>(decl);
        if (!function || function->doesThisDeclarationHaveABody())
            walk(*decl, look);
    }
}
