// The parser is run on the arguments ahead of their turn. It is then given the call's tokens again,
// with each argument as one token that holds its finished expression.
#include "cxx/clang_calls.hpp"

#include "cxx/shortcut.hpp"

#include <clang/Parse/Parser.h>
#include <clang/Sema/Lookup.h>

using namespace clang;

namespace
{

Shortcut shortcut("parse_arguments");

// Deeper calls are left to the parser, which has its own limit.
constexpr size_t DEEPEST_NESTING = 64;

Token token_of(ExprResult expression, SourceLocation start, SourceLocation end)
{
    Token token;
    token.startToken();
    token.setKind(tok::annot_primary_expr);
    token.setLocation(start);
    token.setAnnotationEndLoc(end);
    token.setAnnotationValue(expression.getAsOpaquePointer());
    return token;
}

bool may_precede_statement(tok::TokenKind kind)
{
    return llvm::is_contained(
        {tok::semi, tok::l_brace, tok::r_brace, tok::r_paren, tok::colon, tok::kw_else, tok::kw_do},
        kind);
}

} // namespace

clang_operand operand_of(const ASTContext &ast, QualType type)
{
    clang_operand operand = {};
    if (type->isPointerType() || type->isArrayType()) {
        operand.is_pointer = true;
        type = type->isArrayType() ? ast.getAsArrayType(type)->getElementType()
                                   : type->getPointeeType();
    }
    if (const auto *vector = type->getAs<ExtVectorType>()) {
        operand.lanes = vector->getNumElements();
        type = vector->getElementType();
    }
    operand.is_image = type->isImageType();
    operand.element = to_c(QualType(type.getCanonicalType().getTypePtr(), 0));
    return operand;
}

void Calls::begin_lookup(const LookupResult &result)
{
    // Sema also looks up the names that it might suggest for a misspelt one.
    const bool is_before_bracket = back(0).kind == tok::l_paren &&
                                   back(1).location == result.getNameLoc() &&
                                   back(1).name == result.getLookupName().getAsIdentifierInfo();
    name = is_before_bracket ? result.getNameLoc() : SourceLocation();
}

bool Calls::is_at_name() const
{
    return name.isValid() && parser.getCurToken().getLocation() == name;
}

bool Calls::asks_for_type() const
{
    return is_at_name() && back(2).kind == tok::l_paren && shortcut.take();
}

bool Calls::parse_arguments(llvm::SmallVectorImpl<clang_operand> &operands)
{
    const Token &next = parser.getCurToken();
    const bool starts_statement =
        is_at_name() && may_precede_statement(back(2).kind) && parser.getCurScope()->getFnParent();
    const bool is_at_bracket = name.isValid() && next.getLocation() == back(0).location;
    if ((!starts_statement && !is_at_bracket) || nesting == DEEPEST_NESTING || !shortcut.take())
        return false;

    llvm::SmallVector<Token, 16> tokens;
    const auto pass = [&] {
        tokens.push_back(next);
        parser.ConsumeAnyToken();
    };
    if (starts_statement)
        pass();
    pass();
    nesting++;
    bool is_valid = true;
    for (bool has_more = next.isNot(tok::r_paren); has_more;) {
        const SourceLocation start = next.getLocation();
        const ExprResult argument = parser.ParseAssignmentExpression();
        is_valid = argument.isUsable() && !argument.get()->containsErrors();
        // The parser looks at the end only to place a message about what follows.
        tokens.push_back(token_of(argument, start,
                                  is_valid && next.isNot(tok::comma) && next.isNot(tok::r_paren)
                                      ? argument.get()->getEndLoc()
                                      : start));
        if (is_valid)
            operands.push_back(operand_of(parser.getActions().Context, argument.get()->getType()));
        has_more = is_valid && next.is(tok::comma);
        if (has_more)
            pass();
    }
    nesting--;
    is_valid &= next.is(tok::r_paren);

    tokens.push_back(next);
    auto stream = std::make_unique<Token[]>(tokens.size());
    llvm::copy(tokens, stream.get());
    parser.getPreprocessor().EnterTokenStream(std::move(stream),
                                              static_cast<unsigned>(tokens.size()), true, true);
    parser.ConsumeAnyToken();
    return is_valid;
}

bool clang_parse_arguments(clang_unit *unit, const clang_operand **arguments, size_t *count)
{
    llvm::SmallVector<clang_operand, 8> operands;
    if (!unit->calls || !unit->calls->parse_arguments(operands))
        return false;
    unit->calls->last_arguments = operands;
    *arguments = unit->calls->last_arguments.data();
    *count = operands.size();
    return true;
}

bool clang_asks_for_type(const clang_unit *unit)
{
    return unit->calls && unit->calls->asks_for_type();
}
