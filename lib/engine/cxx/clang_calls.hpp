// Finds the arguments of a call while Sema is still looking up the function's name, so that the
// answer can be the few overloads that fit them. For C only.
#ifndef OCFE_CXX_CLANG_CALLS_HPP
#define OCFE_CXX_CLANG_CALLS_HPP

#include "cxx/clang_unit.hpp"

namespace clang
{
class LookupResult;
class Parser;
} // namespace clang

class Calls
{
  public:
    explicit Calls(clang::Parser &running) : parser(running)
    {
    }

    // Each token that the parser gets for the first time.
    void see(const clang::Token &token)
    {
        recent[seen++ % recent.size()] = {
            token.getKind(), token.getLocation(),
            token.is(clang::tok::identifier) ? token.getIdentifierInfo() : nullptr};
    }

    void begin_lookup(const clang::LookupResult &result);
    bool asks_for_type() const;
    // See clang_parse_arguments.
    bool parse_arguments(llvm::SmallVectorImpl<clang_operand> &operands);

    llvm::SmallVector<clang_operand, 8> last_arguments;

  private:
    struct Seen {
        clang::tok::TokenKind kind;
        clang::SourceLocation location;
        const clang::IdentifierInfo *name;
    };

    // 0 is the last one.
    const Seen &back(size_t index) const
    {
        return recent[(seen - 1 - index) % recent.size()];
    }
    bool is_at_name() const;

    std::array<Seen, 4> recent = {};
    size_t seen = 0;
    size_t nesting = 0;
    clang::Parser &parser;
    clang::SourceLocation name;
};

#endif
