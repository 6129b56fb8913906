// Finds where each function's doubles come from.
#include "cxx/clang_inspect.h"
#include "cxx/clang_unit.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/SetVector.h>

using namespace clang;

namespace
{

struct Doubles {
    bool has_other_source = false;
    llvm::SmallVector<const FloatingLiteral *, 0> widening;
    llvm::SmallVector<const FunctionDecl *, 0> callees;
};

// Also a vector, a complex number or an array of them, or a pointer to one.
bool holds_doubles(QualType type)
{
    if (type.isNull())
        return false;
    const Type *element = type->getPointeeOrArrayElementType();
    if (const auto *vector = element->getAs<VectorType>())
        element = vector->getElementType().getTypePtr();
    else if (const auto *complex = element->getAs<ComplexType>())
        element = complex->getElementType().getTypePtr();
    return element->isSpecificBuiltinType(BuiltinType::Double);
}

// Whether the source asks for a double here, by a type or by a function that makes one.
bool is_other_source(const Stmt &node)
{
    const auto is_double = [](const Expr *value) { return holds_doubles(value->getType()); };
    if (const auto *statement = dyn_cast<DeclStmt>(&node))
        return llvm::any_of(statement->decls(), [](const Decl *local) {
            return isa<VarDecl>(local) && holds_doubles(cast<VarDecl>(local)->getType());
        });
    const auto *value = dyn_cast<Expr>(&node);
    if (!value || !is_double(value))
        return false;
    if (const auto *call = dyn_cast<CallExpr>(value))
        return llvm::none_of(call->arguments(), is_double);
    return value->isGLValue() || isa<ExplicitCastExpr, AsTypeExpr>(value);
}

bool has_double_signature(const FunctionDecl &function)
{
    return holds_doubles(function.getReturnType()) ||
           llvm::any_of(function.parameters(),
                        [](const ParmVarDecl *each) { return holds_doubles(each->getType()); });
}

// Maps each constant expression to a double literal in it, or to null.
using Constants = llvm::DenseMap<const Stmt *, const FloatingLiteral *>;

bool is_constant_leaf(const Stmt &node)
{
    const auto *reference = dyn_cast<DeclRefExpr>(&node);
    const auto *variable = reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
    if (variable)
        return variable->getType().isConstQualified() && !isa<ParmVarDecl>(variable) &&
               variable->hasInit() && !variable->getInit()->isValueDependent() &&
               variable->evaluateValue();
    return reference ? isa<EnumConstantDecl>(reference->getDecl())
                     : isa<IntegerLiteral, CharacterLiteral, UnaryExprOrTypeTraitExpr>(node);
}

// The node's operands have been seen.
void note_literals(const Expr &node, Constants &constants, Doubles &found)
{
    const auto *literal = dyn_cast<FloatingLiteral>(&node);
    if (literal || is_constant_leaf(node)) {
        constants[&node] = literal && holds_doubles(node.getType()) ? literal : nullptr;
        return;
    }
    // printf takes doubles wherever the device has them.
    const auto *call = dyn_cast<CallExpr>(&node);
    if (call && call->getDirectCallee() && call->getDirectCallee()->isVariadic())
        return;
    llvm::SmallVector<const FloatingLiteral *, 2> literals;
    bool is_constant =
        isa<ParenExpr, UnaryOperator, BinaryOperator, ConditionalOperator, CastExpr>(node);
    for (const Stmt *operand : node.children()) {
        is_constant &= constants.count(operand) != 0;
        if (const FloatingLiteral *inner = constants.lookup(operand))
            literals.push_back(inner);
    }
    if (is_constant)
        constants[&node] =
            holds_doubles(node.getType()) && !literals.empty() ? literals[0] : nullptr;
    else
        llvm::append_range(found.widening, literals);
}

Doubles doubles_of(const FunctionDecl &function)
{
    Doubles found;
    found.has_other_source = has_double_signature(function);
    std::vector<const Stmt *> nodes;
    llvm::DenseSet<const Stmt *> unevaluated;
    walk(function, [&](const Stmt &node) {
        if (!unevaluated.contains(&node))
            nodes.push_back(&node);
        if (unevaluated.contains(&node) || isa<UnaryExprOrTypeTraitExpr>(node))
            unevaluated.insert(node.child_begin(), node.child_end());
    });
    Constants constants;
    for (const Stmt *node : llvm::reverse(nodes)) {
        found.has_other_source |= is_other_source(*node);
        if (const auto *value = dyn_cast<Expr>(node))
            note_literals(*value, constants, found);
        const auto *reference = dyn_cast<DeclRefExpr>(node);
        const auto *callee = reference ? dyn_cast<FunctionDecl>(reference->getDecl()) : nullptr;
        if (callee && !callee->isImplicit())
            found.callees.push_back(callee->getDefinition() ? callee->getDefinition() : callee);
    }
    return found;
}

} // namespace

void clang_visit_widening_literals(const clang_unit *unit,
                                   void (*visit)(void *context, const char *kernel,
                                                 clang_location literal),
                                   void *context)
{
    llvm::DenseMap<const FunctionDecl *, Doubles> known;
    llvm::DenseSet<const FloatingLiteral *> visited;
    for (const Decl *decl : unit->top_level) {
        const auto *kernel = dyn_cast<FunctionDecl>(decl);
        if (!kernel || !kernel->hasAttr<portable::KernelAttr>() ||
            !kernel->doesThisDeclarationHaveABody())
            continue;
        llvm::SetVector<const FunctionDecl *> reached;
        reached.insert(kernel);
        bool has_other_source = false;
        for (size_t i = 0; i < reached.size() && !has_other_source; i++) {
            if (!known.count(reached[i]))
                known[reached[i]] = doubles_of(*reached[i]);
            const Doubles &found = known[reached[i]];
            has_other_source = found.has_other_source;
            reached.insert(found.callees.begin(), found.callees.end());
        }
        for (size_t i = 0; i < reached.size() && !has_other_source; i++)
            for (const FloatingLiteral *literal : llvm::reverse(known[reached[i]].widening))
                if (visited.insert(literal).second)
                    visit(context, kernel->getNameAsString().c_str(), to_c(literal->getLocation()));
    }
}
