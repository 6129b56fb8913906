// What Clang's errors do not say: the token that they point to, and a call's arguments.
#include "cxx/clang_inspect.h"
#include "cxx/clang_unit.hpp"

#include <clang/AST/ExprCXX.h>
#include <llvm/Support/StringSaver.h>

using namespace clang;

namespace
{

clang_argument describe(const ASTContext &ast, QualType type, llvm::StringSaver &strings)
{
    const bool is_pointer = type->isPointerType() || type->isArrayType();
    if (is_pointer)
        type = type->isArrayType() ? ast.getAsArrayType(type)->getElementType()
                                   : type->getPointeeType();
    type = type.getUnqualifiedType();
    return {to_c(type.getCanonicalType().getUnqualifiedType()),
            strings.save(type.getAsString(ast.getPrintingPolicy())).data(),
            is_pointer,
            type->isRealFloatingType(),
            type->isAnyComplexType(),
            type->isAtomicType(),
            type->isSpecificBuiltinType(BuiltinType::Long) ||
                type->isSpecificBuiltinType(BuiltinType::ULong)};
}

} // namespace

const char *clang_token_at(clang_unit *unit, clang_location location)
{
    llvm::SmallString<32> spelling;
    const SourceLocation place = from_c(clang_spelling(unit, location));
    unit->text = place.isValid() ? unit->preprocessor->getSpelling(place, spelling).str() : "";
    return unit->text.c_str();
}

void clang_visit_failed_calls(const clang_unit *unit,
                              void (*visit)(void *context, const clang_failed_call *call),
                              void *context)
{
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver strings(memory);
    const auto look = [&](const Stmt &node) {
        const auto *failed = dyn_cast<RecoveryExpr>(&node);
        if (!failed || failed->subExpressions().empty())
            return;
        const auto *callee = dyn_cast<UnresolvedLookupExpr>(failed->subExpressions().front());
        if (!callee)
            return;
        llvm::SmallVector<clang_argument, 4> arguments;
        for (const Expr *argument : failed->subExpressions().drop_front())
            arguments.push_back(describe(*unit->ast, argument->getType(), strings));
        const clang_failed_call call = {strings.save(callee->getName().getAsString()).data(),
                                        to_c(callee->getBeginLoc()), arguments.data(),
                                        arguments.size()};
        visit(context, &call);
    };
    for (const Decl *decl : unit->top_level)
        walk(*decl, look);
}
