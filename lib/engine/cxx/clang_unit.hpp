// What the files behind clang.h share.
#ifndef OCFE_CXX_CLANG_UNIT_HPP
#define OCFE_CXX_CLANG_UNIT_HPP

#include "cxx/clang.h"
#include "cxx/clang_versions.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/FileManager.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/TextDiagnostic.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/LLVMContext.h>

#include <bitset>
#include <optional>

namespace clang
{
class Sema;
}

class Bodies;
class Calls;

using DeclSet = llvm::DenseSet<const clang::Decl *>;

struct clang_setup {
    clang::CompilerInvocation invocation;
    llvm::IntrusiveRefCntPtr<clang::TargetInfo> target;
    std::string predefines;
    // Clang's own functions, which a unit enters in its table only when the source names them.
    clang::IdentifierTable functions;
};

// Members are destroyed last to first, so each may use those above it.
struct clang_unit {
    clang_setup &setup;
    const clang_events events;
    size_t macro_tokens_left;
    clang::LangOptions language;
    std::string text;
    llvm::raw_string_ostream stream{text};

    portable::OwnedDiagnosticOptions diagnostic_options;
    std::unique_ptr<clang::DiagnosticsEngine> diagnostics;
    std::unique_ptr<clang::TextDiagnostic> printer;
    llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> file_system;
    std::unique_ptr<clang::FileManager> files;
    std::unique_ptr<clang::SourceManager> sources;
    std::unique_ptr<clang::HeaderSearch> headers;
    clang::TrivialModuleLoader modules;
    std::unique_ptr<clang::IdentifierInfoLookup> identifiers;
    std::unique_ptr<clang::Preprocessor> preprocessor;
    std::shared_ptr<Bodies> bodies; // may be null
    std::unique_ptr<clang::ASTContext> ast;
    std::unique_ptr<llvm::LLVMContext> ir;
    std::unique_ptr<clang::CodeGenerator> generator;

    // Set while parsing.
    clang::Sema *sema = nullptr;
    Calls *calls = nullptr;
    std::bitset<clang::tok::NUM_TOKENS> watched;
    const clang::IdentifierInfo *watched_name = nullptr;
    llvm::StringMap<bool> enabled;
    clang::SourceLocation declaration_start;
    bool needs_mending = false;
    bool forbids_contraction = false;

    // In C++, also the members of namespaces and classes, and no template but its instances.
    std::vector<clang::Decl *> top_level;
    std::vector<clang::VarDecl *> tentative;
    std::array<std::optional<DeclSet>, 2> reached; // without exports, and with them
    // The functions from clang_declare_function, and the source's own declarations of them.
    llvm::DenseMap<const clang::Decl *, const void *> tags;
    llvm::SmallPtrSet<const clang::Decl *, 8> inline_only;

    clang_unit(clang_setup &shared, const clang_input &input, const clang_events &callbacks);

    // May give diagnostics, so it waits until the caller holds the unit.
    void apply_warning_options() const;
    void count_macro_tokens(size_t count, clang::SourceLocation location);
    // Past the limit, or after a fatal error, ends the input at this token.
    void spend(const clang::Token &token);
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_file_system(const clang_events &events);
void start_diagnostics(clang_unit &unit, const clang_input &input);
// Visits a definition's code in source order.
void walk(const clang::Decl &decl, llvm::function_ref<void(const clang::Stmt &)> visit);
void collect_definitions(clang_unit &unit, clang::Decl &decl);
// In C, the first declarations of what clang_emit starts from, and of all that those name. Each is
// given to `complete` before its definition is read.
DeclSet find_reachable(const clang_unit &unit, bool exports,
                       llvm::function_ref<void(const clang::Decl &)> complete);
clang_operand operand_of(const clang::ASTContext &ast, clang::QualType type);
void mend_tree(clang_unit &unit);
void fold_kernel_stubs(llvm::Module &module);

clang_unit &unit_of(const clang::Sema &sema);
void forget_available_options();

inline clang_type *to_c(clang::QualType type)
{
    return static_cast<clang_type *>(type.getAsOpaquePtr());
}

inline llvm::ArrayRef<clang::NamedDecl *> from_c(clang_decls decls)
{
    return {reinterpret_cast<clang::NamedDecl *const *>(decls.items), decls.count};
}

inline clang_location to_c(clang::SourceLocation location)
{
    return location.getRawEncoding();
}

inline clang::SourceLocation from_c(clang_location location)
{
    return clang::SourceLocation::getFromRawEncoding(location);
}

#endif
