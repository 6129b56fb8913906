// Setups, units and their preprocessor.
#include "cxx/clang_bodies.hpp"

#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>

using namespace clang;

namespace
{

// Turns `definition` into a macro as #define would, without disturbing the lexer that is running.
void define_macro(clang_unit &unit, IdentifierInfo &name, StringRef definition)
{
    Preprocessor &pp = *unit.preprocessor;
    const llvm::MemoryBufferRef buffer(definition, "<built-in>");
    Lexer lexer(unit.sources->createFileID(buffer, SrcMgr::C_System), buffer, *unit.sources,
                unit.language);
    Token token;
    const auto advance = [&] {
        lexer.LexFromRawLexer(token);
        if (token.is(tok::raw_identifier))
            pp.LookUpIdentifierInfo(token);
    };

    lexer.LexFromRawLexer(token);
    MacroInfo *macro = pp.AllocateMacroInfo(token.getLocation());
    macro->setDefinitionEndLoc(token.getLocation());
    // A program may repeat the definition of another compiler's header, which is spelt otherwise.
    macro->setIsAllowRedefinitionsWithoutWarning(true);
    advance();
    if (token.is(tok::l_paren) && !token.hasLeadingSpace()) {
        llvm::SmallVector<IdentifierInfo *, 2> parameters;
        for (advance(); token.isNot(tok::r_paren); advance())
            if (token.isNot(tok::comma))
                parameters.push_back(token.getIdentifierInfo());
        macro->setIsFunctionLike();
        macro->setParameterList(parameters, pp.getPreprocessorAllocator());
        advance();
    }
    token.clearFlag(Token::LeadingSpace);
    llvm::SmallVector<Token, 16> body;
    for (; token.isNot(tok::eof); advance()) {
        body.push_back(token);
        macro->setDefinitionEndLoc(token.getLocation());
    }
    macro->setTokens(body, pp.getPreprocessorAllocator());
    pp.appendDefMacroDirective(&name, macro);
}

// Pragma handlers are keyed by name, so any handler of that name removes the one in place.
void disarm_debug_pragma(Preprocessor &pp)
{
    auto *nothing = new EmptyPragmaHandler("__debug");
    pp.RemovePragmaHandler("clang", nothing);
    pp.AddPragmaHandler("clang", nothing);
}

struct FirstSight final : IdentifierInfoLookup {
    clang_unit &unit;

    explicit FirstSight(clang_unit &owner) : unit(owner)
    {
    }

    IdentifierInfo *get(StringRef name) override
    {
        IdentifierInfo &identifier = unit.preprocessor->getIdentifierTable().getOwn(name);
        if (unit.bodies)
            unit.bodies->meanings.log(identifier);
        const auto function = unit.setup.functions.find(name);
        if (function != unit.setup.functions.end())
            identifier.setBuiltinID(function->second->getBuiltinID());
        else if (const char *macro =
                     unit.events.find_macro(unit.events.context, name.data(), name.size()))
            define_macro(unit, identifier, macro);
        // `#pragma clang __debug` crashes or prints on purpose.
        else if (name == "__debug")
            disarm_debug_pragma(*unit.preprocessor);
        return &identifier;
    }
};

struct Observer final : PPCallbacks {
    clang_unit &unit;
    const clang_events &events = unit.events;

    explicit Observer(clang_unit &owner) : unit(owner)
    {
    }

    void FileChanged(SourceLocation location, FileChangeReason reason, SrcMgr::CharacteristicKind,
                     FileID) override
    {
        if ((reason == EnterFile || reason == ExitFile) && !(unit.bodies && unit.bodies->is_late))
            events.file_changed(events.context, to_c(location), reason == EnterFile);
    }

    void MacroExpands(const Token &name, const MacroDefinition &definition, SourceRange,
                      const MacroArgs *) override
    {
        unit.count_macro_tokens(definition.getMacroInfo()->getNumTokens(), name.getLocation());
        if (definition.getMacroInfo()->isBuiltinMacro())
            events.word(events.context, name.getIdentifierInfo()->getNameStart(),
                        to_c(name.getLocation()), false);
    }
};

// Fills in a unit's preprocessor; it knows no macro yet.
void start_preprocessor(clang_unit &unit)
{
    CompilerInvocation &invocation = unit.setup.invocation;
    unit.headers =
        std::make_unique<HeaderSearch>(portable::header_options(invocation), *unit.sources,
                                       *unit.diagnostics, unit.language, unit.setup.target.get());
    unit.preprocessor = std::make_unique<Preprocessor>(portable::preprocessor_options(invocation),
                                                       *unit.diagnostics, unit.language,
                                                       *unit.sources, *unit.headers, unit.modules);
    unit.preprocessor->Initialize(*unit.setup.target);
}

// Clang computes its predefined macros and functions only for a preprocessor.
void learn_predefined_names(clang_setup &setup)
{
    clang_unit scratch(setup, {}, {});
    portable::predefine(*scratch.preprocessor, setup.invocation);
    setup.predefines = scratch.preprocessor->getPredefines();
    scratch.preprocessor->getBuiltinInfo().initializeBuiltins(setup.functions, scratch.language);
}

// SPIR's target claims no atomic instruction, so the __atomic functions would call a C library.
struct AtomicWidth : TargetInfo {
    static void widen(TargetInfo &target)
    {
        target.*&AtomicWidth::MaxAtomicInlineWidth = 64;
    }
};

} // namespace

clang_setup *clang_setup_create(const char *const *flags, size_t count)
{
    const portable::OwnedDiagnosticOptions defaults;
    DiagnosticsEngine quiet(new DiagnosticIDs(), defaults.lend(), new IgnoringDiagConsumer());
    auto setup = std::make_unique<clang_setup>();
    CompilerInvocation &invocation = setup->invocation;
    if (!CompilerInvocation::CreateFromArgs(invocation, {flags, count}, quiet))
        return nullptr;
    setup->target = portable::create_target(quiet, invocation);
    if (!setup->target)
        return nullptr;
    AtomicWidth::widen(*setup->target);
#if LLVM_VERSION_MAJOR < 20
    // Otherwise every access to a vector of 3 goes through a cast to one of 4.
    invocation.getCodeGenOpts().PreserveVec3Type = true;
#endif
    learn_predefined_names(*setup);
    return setup.release();
}

void clang_setup_free(clang_setup *setup)
{
    delete setup;
}

const char *clang_setup_predefines(const clang_setup *setup)
{
    return setup->predefines.c_str();
}

clang_unit::clang_unit(clang_setup &shared, const clang_input &input, const clang_events &callbacks)
    : setup(shared), events(callbacks), macro_tokens_left(input.max_macro_tokens),
      language(portable::language(shared.invocation)), file_system(make_file_system(events))
{
    start_diagnostics(*this, input);
    files = std::make_unique<FileManager>(FileSystemOptions(), file_system);
    sources = std::make_unique<SourceManager>(*diagnostics, *files);
    start_preprocessor(*this);
}

void clang_unit::apply_warning_options() const
{
    portable::apply_warning_options(*diagnostics, *file_system);
}

void clang_unit::count_macro_tokens(size_t count, SourceLocation location)
{
    if (count < macro_tokens_left) {
        macro_tokens_left -= count;
    } else if (std::exchange(macro_tokens_left, 0)) {
        events.too_long(events.context, to_c(sources->getExpansionLoc(location)));
        diagnostics->setSuppressAllDiagnostics(true);
        preprocessor->SetMacroExpansionOnlyInDirectives();
    }
}

void clang_unit::spend(const Token &token)
{
    if (token.isAnnotation() || token.is(tok::eof))
        return;
    count_macro_tokens(token.getLocation().isMacroID(), token.getLocation());
    if (macro_tokens_left && !diagnostics->hasFatalErrorOccurred())
        return;
    // The watcher is handed the very token that the parser is about to get.
    auto &next = const_cast<Token &>(token);
    next.setIdentifierInfo(nullptr);
    next.setKind(tok::eof);
}

clang_unit *clang_unit_create(clang_setup *setup, const clang_input *input,
                              const clang_events *events)
{
    auto *unit = new clang_unit(*setup, *input, *events);
    unit->identifiers = std::make_unique<FirstSight>(*unit);
    Preprocessor &pp = *unit->preprocessor;
    pp.getIdentifierTable().setExternalIdentifierLookup(unit->identifiers.get());
    pp.addPPCallbacks(std::make_unique<Observer>(*unit));
    pp.setPredefines(input->prologue);

    for (const char *path : ArrayRef<const char *>(input->include_dirs, input->include_dir_count))
        if (const auto folder = unit->files->getOptionalDirectoryRef(path))
            unit->headers->AddSearchPath(DirectoryLookup(*folder, SrcMgr::C_User, false), true);

    const FileEntryRef file =
        unit->files->getVirtualFileRef(input->name, static_cast<off_t>(input->length), 0);
    unit->sources->overrideFileContents(
        file, llvm::MemoryBufferRef(StringRef(input->text, input->length), file.getName()));
    unit->sources->setMainFileID(unit->sources->createFileID(file, {}, SrcMgr::C_User));
    return unit;
}

void clang_unit_free(clang_unit *unit)
{
    delete unit;
}

const char *clang_preprocess(clang_unit *unit, bool keeps_macros, size_t *length)
{
    unit->apply_warning_options();
    PreprocessorOutputOptions options;
    options.ShowCPP = true;
    options.ShowMacros = options.UseLineDirectives = keeps_macros;
    std::string output;
    llvm::raw_string_ostream stream(output);
    unit->preprocessor->setTokenWatcher([unit](const Token &token) { unit->spend(token); });
    DoPrintPreprocessedInput(*unit->preprocessor, &stream, options);
    unit->text = std::move(output);
    *length = unit->text.size();
    return unit->text.c_str();
}

void clang_define_macro(clang_unit *unit, const char *definition)
{
    const StringRef name(definition, std::strcspn(definition, " ("));
    IdentifierInfo &identifier = *unit->preprocessor->getIdentifierInfo(name);
    if (!identifier.hasMacroDefinition())
        define_macro(*unit, identifier, definition);
}
