// Digests of what identifiers mean, which are equal in two units if the macro and the file-scope
// declarations of the identifier are, along with all that those declarations name.
#ifndef OCFE_CXX_CLANG_MEANINGS_HPP
#define OCFE_CXX_CLANG_MEANINGS_HPP

#include "cxx/bodies.h"
#include "cxx/clang_unit.hpp"

#include <clang/Lex/ExternalPreprocessorSource.h>

// Clang asks its external source about an identifier that is marked as out of date before it looks
// at it in any way. That tells which identifiers a piece of text depends on.
class Meanings final : public clang::ExternalPreprocessorSource
{
  public:
    explicit Meanings(clang::Preprocessor &preprocessor);
    ~Meanings() override;

    clang_meaning of_names(llvm::StringRef names);
    uint64_t of_declarations(const clang::IdentifierInfo &name) const;
    // A digest of the declaration, and of the earlier ones of `function`.
    uint64_t of_head(llvm::ArrayRef<clang::Token> tokens, const clang::FunctionDecl &function);
    // After Sema has seen a file-scope declaration, of which a function's body is no part.
    void declare(clang::Sema &sema, llvm::ArrayRef<clang::Token> tokens, const clang::Decl *first);
    void change(const clang::IdentifierInfo &name);
    // Something has happened on which any later declaration may depend.
    void change_all(llvm::StringRef event);

    void start_log();
    void log(clang::IdentifierInfo &name);
    // `first`, then the others that were looked at since start_log, each ended by a NUL.
    std::string logged_names(const clang::IdentifierInfo &first) const;

  private:
    struct Meaning {
        uint64_t spelling = 0;
        uint64_t declarations = 0;
        const clang::NamedDecl *newest = nullptr;
        const clang::MacroInfo *macro = nullptr;
        uint64_t definition = 0; // of `macro`
    };

    Meaning &meaning(const clang::IdentifierInfo &name);
    uint64_t spelling(const clang::Token &token);
    uint64_t of_macro(const clang::IdentifierInfo &name);
    uint64_t of_tokens(llvm::ArrayRef<clang::Token> tokens, const clang::Decl *declared);

    void updateOutOfDateIdentifier(portable::StaleIdentifier &name) override;
    void ReadDefinedMacros() override
    {
    }
    clang::IdentifierInfo *GetIdentifier(portable::IdentifierNumber) override
    {
        return nullptr;
    }
    clang::Module *getModule(unsigned) override
    {
        return nullptr;
    }

    clang::Preprocessor &pp;
    llvm::DenseMap<const clang::IdentifierInfo *, Meaning> known;
    llvm::DenseSet<uint64_t> function_heads;
    uint64_t history = 0;
    bool is_logging = false;
    std::vector<clang::IdentifierInfo *> up_to_date;
};

#endif
