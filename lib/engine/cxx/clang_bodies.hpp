// The side of bodies.h that the parser calls.
#ifndef OCFE_CXX_CLANG_BODIES_HPP
#define OCFE_CXX_CLANG_BODIES_HPP

#include "cxx/bodies.h"
#include "cxx/clang_meanings.hpp"

#include <llvm/ADT/MapVector.h>

namespace clang
{
class Parser;
}

class Bodies
{
  public:
    Bodies(clang_unit &owner, const clang_body_events &callbacks, clang_needs wanted);

    // Each token that the parser gets.
    void see(const clang::Token &token)
    {
        if (!depth && declaration.size() == MOST_TOKENS)
            lose_track();
        if (!depth)
            declaration.push_back(token);
        else if (token.is(clang::tok::l_brace))
            depth++;
        else if (token.is(clang::tok::r_brace) && !--depth)
            close(token);
    }
    // The parser is at the brace that opens the function's body.
    bool leaves_out(clang::FunctionDecl &function);
    // The parser has finished a file-scope declaration.
    void end_declaration(clang::Parser &parser, clang::DeclGroupRef group);
    bool module_lacks_body() const;

    Meanings meanings;
    bool is_late = false; // a file is being read again

  private:
    static constexpr size_t MOST_TOKENS = 1 << 18; // of one declaration

    struct Directives;
    struct LeftOut {
        clang_body *body;
        size_t index; // in `top_level`
        std::vector<clang::Token> head;
    };
    // A body that is being parsed.
    struct Open {
        clang::FunctionDecl *function;
        clang::SourceLocation start;
        size_t macro_tokens_left;
        size_t conditionals = 0;
        clang_body body = {};
        std::string names = {};
    };

    void lose_track();
    void close(const clang::Token &brace);
    // The parser is at the end of the source, and has not yet told Sema.
    void end_source(clang::Parser &parser);
    void parse_late(clang::Parser &parser, clang::FunctionDecl &function, const LeftOut &left);

    clang_unit &unit;
    const clang_body_events events;
    const clang_needs needs;
    std::vector<clang::Token> declaration; // without any body, and with the token that follows
    size_t depth = 0;                      // of braces, in a body
    std::optional<Open> open;
    llvm::MapVector<const clang::Decl *, LeftOut> left_out; // by first declaration
};

#endif
