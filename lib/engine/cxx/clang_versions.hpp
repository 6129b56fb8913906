// Clang's API where it differs between versions 15 and 23, each part under one name.
#ifndef OCFE_CXX_CLANG_VERSIONS_HPP
#define OCFE_CXX_CLANG_VERSIONS_HPP

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/Utils.h>
#include <clang/Serialization/PCHContainerOperations.h>
#include <llvm/Config/llvm-config.h>

namespace clang
{
class OpenCLKernelAttr;
class DeviceKernelAttr;
} // namespace clang

namespace portable
{

using namespace clang;

inline LangOptions &language(CompilerInvocation &invocation)
{
#if LLVM_VERSION_MAJOR >= 18
    return invocation.getLangOpts();
#else
    return *invocation.getLangOpts();
#endif
}

inline void predefine(Preprocessor &pp, CompilerInvocation &invocation)
{
#if LLVM_VERSION_MAJOR >= 18
    InitializePreprocessor(pp, invocation.getPreprocessorOpts(), RawPCHContainerReader(),
                           invocation.getFrontendOpts(), invocation.getCodeGenOpts());
#else
    InitializePreprocessor(pp, invocation.getPreprocessorOpts(), RawPCHContainerReader(),
                           invocation.getFrontendOpts());
#endif
}

#if LLVM_VERSION_MAJOR >= 19
using StaleIdentifier = const IdentifierInfo;
using IdentifierNumber = uint64_t;
#else
using StaleIdentifier = IdentifierInfo;
using IdentifierNumber = unsigned;
#endif

inline void apply_warning_options(DiagnosticsEngine &engine,
                                  [[maybe_unused]] llvm::vfs::FileSystem &files)
{
#if LLVM_VERSION_MAJOR >= 20
    ProcessWarningOptions(engine, engine.getDiagnosticOptions(), files);
#else
    ProcessWarningOptions(engine, engine.getDiagnosticOptions());
#endif
}

inline NamespaceDecl *create_namespace(ASTContext &ast, IdentifierInfo &name)
{
#if LLVM_VERSION_MAJOR >= 16
    return NamespaceDecl::Create(ast, ast.getTranslationUnitDecl(), false, {}, {}, &name, nullptr,
                                 false);
#else
    return NamespaceDecl::Create(ast, ast.getTranslationUnitDecl(), false, {}, {}, &name, nullptr);
#endif
}

// From version 21, options are lent by reference, where before they were shared.
#if LLVM_VERSION_MAJOR >= 21

using KernelAttr = DeviceKernelAttr;

struct OwnedDiagnosticOptions {
    std::unique_ptr<DiagnosticOptions> options = std::make_unique<DiagnosticOptions>();

    DiagnosticOptions &lend() const
    {
        return *options;
    }
};

inline const HeaderSearchOptions &header_options(CompilerInvocation &invocation)
{
    return invocation.getHeaderSearchOpts();
}

inline const PreprocessorOptions &preprocessor_options(CompilerInvocation &invocation)
{
    return invocation.getPreprocessorOpts();
}

inline TargetInfo *create_target(DiagnosticsEngine &engine, CompilerInvocation &invocation)
{
    TargetInfo *target = TargetInfo::CreateTargetInfo(engine, invocation.getTargetOpts());
    if (target)
        target->adjust(engine, language(invocation), nullptr);
    return target;
}

#else

using KernelAttr = OpenCLKernelAttr;

struct OwnedDiagnosticOptions {
    llvm::IntrusiveRefCntPtr<DiagnosticOptions> options = new DiagnosticOptions();

    DiagnosticOptions *lend() const
    {
        return options.get();
    }
};

inline std::shared_ptr<HeaderSearchOptions> header_options(CompilerInvocation &invocation)
{
    return invocation.getHeaderSearchOptsPtr();
}

inline std::shared_ptr<PreprocessorOptions> preprocessor_options(CompilerInvocation &invocation)
{
    return invocation.getPreprocessorOptsPtr();
}

inline TargetInfo *create_target(DiagnosticsEngine &engine, CompilerInvocation &invocation)
{
    TargetInfo *target = TargetInfo::CreateTargetInfo(engine, invocation.TargetOpts);
    if (target)
        target->adjust(engine, language(invocation));
    return target;
}

#endif

} // namespace portable

#endif
