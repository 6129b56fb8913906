// Walks the finished syntax tree.
#include "cxx/clang_unit.hpp"

#include <clang/AST/ExprCXX.h>

using namespace clang;

// Expressions can be too deep to recurse over.
void walk(const Decl &decl, llvm::function_ref<void(const Stmt &)> visit)
{
    const auto *variable = dyn_cast<VarDecl>(&decl);
    llvm::SmallVector<const Stmt *, 64> stack = {variable ? variable->getInit() : decl.getBody()};
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&decl))
        for (const CXXCtorInitializer *member : llvm::reverse(constructor->inits()))
            stack.push_back(member->getInit());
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
        else if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(node))
            stack.push_back(argument->getExpr());
        else if (const auto *member = dyn_cast<CXXDefaultInitExpr>(node))
            stack.push_back(member->getExpr());
    }
}

namespace
{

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

bool is_made_real(const Stmt &node)
{
    if (const auto *update = dyn_cast<CompoundAssignOperator>(&node))
        return update->getComputationResultType()->isAnyComplexType() &&
               !update->getType()->isAnyComplexType();
    const auto *cast = dyn_cast<ImplicitCastExpr>(&node);
    return cast && !cast->isPartOfExplicitCast() &&
           (cast->getCastKind() == CK_FloatingComplexToReal ||
            cast->getCastKind() == CK_IntegralComplexToReal);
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
        if (is_made_real(node))
            visitor->made_real(visitor->context, to_c(cast<Expr>(node).getExprLoc()));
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
