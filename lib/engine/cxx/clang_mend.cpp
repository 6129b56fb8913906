// Mends the syntax trees on which the code generator of Clang 15 to 23 fails or crashes.
#include "cxx/clang_unit.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/Sema/Initialization.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace
{

// What __builtin_bit_cast(type, value) gives.
Expr *bit_cast(ASTContext &ast, QualType type, Expr *value)
{
    const QualType stored = ast.getAddrSpaceQualType(ast.removeAddrSpaceQualType(value->getType()),
                                                     LangAS::opencl_private);
    auto *temporary = new (ast) MaterializeTemporaryExpr(stored, value, false);
    return new (ast) BuiltinBitCastExpr(type, VK_PRValue, CK_LValueToRValueBitCast, temporary,
                                        ast.getTrivialTypeSourceInfo(type), value->getBeginLoc(),
                                        value->getEndLoc());
}

void cast_zeros(ASTContext &ast, Stmt &list, QualType handle)
{
    const auto *designated = dyn_cast<DesignatedInitExpr>(&list);
    for (Stmt *&child : list.children()) {
        auto *value = cast<Expr>(child);
        if (isa<InitListExpr, DesignatedInitExpr>(value))
            cast_zeros(ast, *value, handle);
        else if ((!designated || value == designated->getInit()) &&
                 value->isNullPointerConstant(ast, Expr::NPC_NeverValueDependent))
            child = ImplicitCastExpr::Create(ast, handle, CK_ZeroToOCLOpaqueType, value, nullptr,
                                             VK_PRValue, {});
    }
}

// Sema takes 0 for an event or a queue, but in a list it gives up without a word.
void mend_handle_list(Sema &sema, VarDecl &variable)
{
    auto *failed = dyn_cast_or_null<RecoveryExpr>(variable.getInit());
    const QualType handle(variable.getType()->getBaseElementTypeUnsafe(), 0);
    if (!failed || failed->subExpressions().size() != 1 || !handle->isOpenCLSpecificType())
        return;
    Expr *list = failed->subExpressions().front();
    cast_zeros(sema.Context, *list, handle);
    const ExprResult mended =
        sema.PerformCopyInitialization(InitializedEntity::InitializeVariable(&variable), {}, list);
    if (mended.isUsable())
        variable.setInit(mended.get());
}

// From version 22, a null pointer's type must have a pointee; see test/cases/launch/null_queue.cl.
void mend_null_queue(const Stmt &node)
{
    const auto *cast = dyn_cast<CastExpr>(&node);
    if (cast && cast->getCastKind() == CK_NullToPointer && cast->getType()->isQueueT())
        const_cast<CastExpr *>(cast)->setCastKind(CK_ZeroToOCLOpaqueType);
}

} // namespace

void mend_tree(clang_unit &unit)
{
    const auto mend = [&](const Stmt &node) {
        const auto *cast = dyn_cast<AsTypeExpr>(&node);
        if (cast && cast->getSrcExpr()->getType()->isAnyComplexType())
            *const_cast<AsTypeExpr *>(cast)->child_begin() =
                bit_cast(*unit.ast, cast->getType(), cast->getSrcExpr());
        mend_null_queue(node);
        if (const auto *statement = dyn_cast<DeclStmt>(&node))
            for (Decl *local : statement->decls())
                if (auto *variable = dyn_cast<VarDecl>(local))
                    mend_handle_list(*unit.sema, *variable);
    };
    for (const Decl *decl : unit.top_level)
        walk(*decl, mend);
}

void clang_mend_after_parsing(clang_unit *unit)
{
    unit->needs_mending = true;
}
