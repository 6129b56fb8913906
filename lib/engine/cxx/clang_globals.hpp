// In C++, Sema asks for a name only when unqualified lookup finds nothing. That misses `::max`, and
// every `max` once the source has a function of that name in some namespace. For such names, the
// built-ins are entered in the global namespace's own table, where every kind of lookup sees them.
#ifndef OCFE_CXX_CLANG_GLOBALS_HPP
#define OCFE_CXX_CLANG_GLOBALS_HPP

#include "cxx/clang_unit.hpp"

class GlobalNames
{
  public:
    explicit GlobalNames(clang_unit &owner) : unit(owner)
    {
    }

    // The source has declared this.
    void note(const clang::DeclContext &scope, const clang::NamedDecl &decl);
    // Every token passes here before the parser looks it up.
    void see(const clang::Token &token);
    // Must follow the parse.
    void finish() const;

  private:
    using Decls = llvm::SmallVector<clang::NamedDecl *, 0>;

    struct Entry {
        Decls offered; // by `find_global`
        Decls entered; // those of them that the source does not replace
        bool is_stale = true;
    };

    void update(clang::IdentifierInfo &name, clang::SourceLocation location, bool is_certain);
    bool is_replaced(clang::NamedDecl &builtin, llvm::ArrayRef<clang::NamedDecl *> own) const;
    void move_aside(clang::FunctionDecl &function);

    clang_unit &unit;
    llvm::DenseMap<const clang::IdentifierInfo *, Entry> entries;
    clang::NamespaceDecl *aside = nullptr;
    llvm::SmallVector<clang::FunctionDecl *, 0> moved;
    clang::tok::TokenKind last = clang::tok::unknown;
    clang::tok::TokenKind before_last = clang::tok::unknown;
};

#endif
