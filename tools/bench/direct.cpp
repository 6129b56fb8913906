// Clang and the translator with the fastest plain settings: no passes, no verifier, no value names,
// built-ins declared on demand, and the translator's mem2reg.
#include "direct.h"

#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <sstream>

extern "C" __attribute__((visibility("default"))) direct_build_fn direct_build;

static std::vector<const char *> arguments_for(const char *path, const char *const *options)
{
    // clang-format off
    std::vector<const char *> arguments = {
        "-triple", "spir64-unknown-unknown", "-x", "cl", "-cl-std=CL1.2",
        "-O2", "-disable-llvm-passes", "-disable-lifetime-markers", "-disable-llvm-verifier",
        "-discard-value-names", "-fno-caret-diagnostics", "-fdeclare-opencl-builtins",
        "-finclude-default-header", "-nostdsysteminc", "-nobuiltininc",
        "-internal-isystem", CLANG_INCLUDE_DIR, path};
    // clang-format on
    if (LLVM_VERSION_MAJOR < 17)
        arguments.push_back("-no-opaque-pointers");
    bool is_cxx = false;
    for (; *options; options++) {
        is_cxx |= llvm::StringRef(*options).contains("-cl-std=CLC++");
        // Only Clang's driver knows -g, and this is what it passes on.
        if (llvm::StringRef(*options) == "-g")
            arguments.insert(arguments.end(), {"-debug-info-kind=limited", "-dwarf-version=4"});
        else
            arguments.push_back(*options);
    }
    if (!is_cxx)
        arguments.push_back("-fgnu89-inline");
    return arguments;
}

static void create_diagnostics(clang::CompilerInstance &compiler, clang::DiagnosticConsumer *client)
{
#if LLVM_VERSION_MAJOR >= 22
    if (!compiler.hasVirtualFileSystem())
        compiler.createVirtualFileSystem();
    compiler.createDiagnostics(client);
#elif LLVM_VERSION_MAJOR >= 20
    compiler.createDiagnostics(*llvm::vfs::getRealFileSystem(), client);
#else
    compiler.createDiagnostics(client);
#endif
}

static clang::DiagnosticConsumer *printer_to(llvm::raw_ostream &log,
                                             clang::DiagnosticOptions &options)
{
#if LLVM_VERSION_MAJOR >= 21
    return new clang::TextDiagnosticPrinter(log, options);
#else
    return new clang::TextDiagnosticPrinter(log, &options);
#endif
}

size_t direct_build(const char *path, const char *source, const char *const *options)
{
    std::string log;
    llvm::raw_string_ostream log_stream(log);
    llvm::LLVMContext context;
    clang::CompilerInstance compiler;
    create_diagnostics(compiler, new clang::IgnoringDiagConsumer);
    if (!clang::CompilerInvocation::CreateFromArgs(
            compiler.getInvocation(), arguments_for(path, options), compiler.getDiagnostics()))
        return 0;
    create_diagnostics(compiler, printer_to(log_stream, compiler.getDiagnosticOpts()));
    compiler.getPreprocessorOpts().addRemappedFile(
        path, llvm::MemoryBuffer::getMemBuffer(source).release());

    clang::EmitLLVMOnlyAction action(&context);
    if (!compiler.ExecuteAction(action))
        return 0;

    SPIRV::TranslatorOpts settings;
    settings.enableAllExtensions();
    settings.setMemToRegEnabled(true);
    std::ostringstream spirv;
    if (!llvm::writeSpirv(action.takeModule().get(), settings, spirv, log))
        return 0;
    return spirv.str().size();
}
