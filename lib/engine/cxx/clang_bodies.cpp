// Leaves bodies out by Clang's hook for skipping them, and parses them late as redeclarations.
#include "cxx/clang_bodies.hpp"

#include "cxx/shortcut.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>
#include <llvm/IR/Module.h>

using namespace clang;

namespace
{

Shortcut shortcut("leave_out_body");

// Null while the tokens come from a macro, or from those that the parser has looked ahead at.
Lexer *file_lexer(const Preprocessor &pp)
{
    return static_cast<Lexer *>(pp.getCurrentLexer());
}

bool is_internal(const FunctionDecl &function)
{
    return function.isInlined() || function.getStorageClass() == SC_Static;
}

// Some warnings compare indentation.
size_t column_of(StringRef file, size_t offset)
{
    const StringRef before = file.take_front(offset).take_back(256);
    return before.size() - before.find_last_of("\r\n");
}

} // namespace

// Forgets the open body at a directive that has an effect beyond it, or depends on what it is in.
struct Bodies::Directives final : PPCallbacks {
    Bodies &bodies;
    std::optional<Open> &open = bodies.open;

    explicit Directives(Bodies &owner) : bodies(owner)
    {
    }

    void forget() const
    {
        if (bodies.depth)
            open.reset();
    }

    void open_conditional() const
    {
        if (open && bodies.depth)
            open->conditionals++;
    }

    void close_conditional() const
    {
        if (open && open->conditionals)
            open->conditionals--;
        else
            forget();
    }

    // clang-format off
    void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind, FileID) override { forget(); }
    void FileSkipped(const FileEntryRef &, const Token &, SrcMgr::CharacteristicKind) override { forget(); }
    void MacroDefined(const Token &, const MacroDirective *) override { forget(); }
    void MacroUndefined(const Token &, const MacroDefinition &, const MacroDirective *) override { forget(); }
    void If(SourceLocation, SourceRange, ConditionValueKind) override { open_conditional(); }
    void Ifdef(SourceLocation, const Token &, const MacroDefinition &) override { open_conditional(); }
    void Ifndef(SourceLocation, const Token &, const MacroDefinition &) override { open_conditional(); }
    void Endif(SourceLocation, SourceLocation) override { close_conditional(); }
    // clang-format on

    void MacroExpands(const Token &name, const MacroDefinition &definition, SourceRange,
                      const MacroArgs *) override
    {
        if (definition.getMacroInfo()->isBuiltinMacro() &&
            !name.getIdentifierInfo()->isStr("_Pragma"))
            forget();
    }

    void PragmaDirective(SourceLocation, PragmaIntroducerKind) override
    {
        const Lexer *lexer = file_lexer(*bodies.unit.preprocessor);
        const char *text = lexer ? lexer->getBufferLocation() : "";
        const StringRef line = StringRef(text, std::strcspn(text, "\r\n")).ltrim();
        StringRef rest = line;
        if (rest.consume_front("unroll") || rest.consume_front("nounroll") ||
            rest.consume_front("clang loop"))
            return;
        forget();
        bodies.meanings.change_all(line);
        bodies.events.pragma(bodies.events.context, line.data(), line.size());
    }
};

Bodies::Bodies(clang_unit &owner, const clang_body_events &callbacks, clang_needs wanted)
    : meanings(*owner.preprocessor), unit(owner), events(callbacks), needs(wanted)
{
    unit.preprocessor->addPPCallbacks(std::make_unique<Directives>(*this));
}

bool Bodies::leaves_out(FunctionDecl &function)
{
    if (is_late || depth || declaration.empty() || declaration.back().isNot(tok::l_brace))
        return false;
    depth = 1;
    const SourceLocation start = declaration.back().getLocation();
    Lexer *lexer = file_lexer(*unit.preprocessor);
    const bool is_exported = needs == CLANG_NEEDS_EXPORTS && !is_internal(function);
    if (is_exported || function.hasAttr<portable::KernelAttr>() || !function.getIdentifier() ||
        !lexer || lexer->getSourceLocation() != start.getLocWithOffset(1))
        return false;

    const unsigned offset = lexer->getCurrentBufferOffset() - 1;
    const StringRef file = lexer->getBuffer();
    const uint64_t setting =
        llvm::hash_combine(meanings.of_head(ArrayRef<Token>(declaration).drop_back(), function),
                           column_of(file, offset), unit.sources->getFileCharacteristic(start),
                           unit.sources->isInMainFile(start));
    clang_body *body =
        events.starts(events.context, setting, file.data() + offset, file.size() - offset);
    if (!body) {
        meanings.start_log();
        open = {&function, start, unit.macro_tokens_left};
        return false;
    }
    shortcut.take();
    unit.macro_tokens_left -= body->macro_tokens;
    left_out[function.getCanonicalDecl()] = {body, unit.top_level.size(), declaration};
    lexer->seek(offset + static_cast<unsigned>(body->length) - 1, false);
    return true;
}

void Bodies::lose_track()
{
    declaration.clear();
    events.loses_track(events.context);
}

void Bodies::close(const Token &brace)
{
    Lexer *lexer = file_lexer(*unit.preprocessor);
    if (is_late && lexer)
        lexer->seek(static_cast<unsigned>(lexer->getBuffer().size()), false);
    if (!open)
        return;
    if (open->conditionals || !lexer ||
        lexer->getSourceLocation() != brace.getLocation().getLocWithOffset(1))
        return open.reset();
    open->names = meanings.logged_names(*open->function->getIdentifier());
    open->body = {brace.getLocation().getRawEncoding() - open->start.getRawEncoding() + 1,
                  open->macro_tokens_left - unit.macro_tokens_left, open->names.data(),
                  open->names.size(), meanings.of_names(open->names)};
}

void Bodies::end_declaration(Parser &parser, DeclGroupRef group)
{
    const Token &next = parser.getCurToken();
    ArrayRef<Token> own = declaration;
    while (!own.empty() && own.back().getLocation() != next.getLocation())
        own = own.drop_back();
    own = own.empty() ? ArrayRef<Token>(declaration) : own.drop_back();
    // The last of its tokens is a brace in a definition, and a semicolon in its prototype.
    meanings.declare(*unit.sema, own.drop_back(!own.empty()),
                     !group.isNull() && group.isSingleDecl() ? group.getSingleDecl() : nullptr);
    declaration.erase(declaration.begin(),
                      declaration.begin() + static_cast<ptrdiff_t>(own.size()));
    if (open && open->body.length) {
        open->body.meaning.function = meanings.of_declarations(*open->function->getIdentifier());
        events.ends(events.context,
                    reinterpret_cast<clang_decl *>(static_cast<Decl *>(open->function)),
                    &open->body);
    }
    open.reset();
    depth = 0;
    if (next.is(tok::eof))
        end_source(parser);
}

// The parser gets the tokens of the head again, then the body from its file, then another end.
void Bodies::parse_late(Parser &parser, FunctionDecl &function, const LeftOut &left)
{
    Preprocessor &pp = *unit.preprocessor;
    auto ends = std::make_unique<Token[]>(2);
    ends[0] = ends[1] = parser.getCurToken();
    pp.EnterTokenStream(std::move(ends), 2, true, true);
    parser.ConsumeToken(); // The preprocessor is now sure to come back to that stream.
    const auto [file, offset] = unit.sources->getDecomposedLoc(left.head.back().getLocation());
    pp.EnterSourceFile(file, nullptr, {});
    file_lexer(pp)->seek(offset + 1, false);
    pp.EnterTokenStream(left.head, true, true);
    parser.ConsumeToken();

    depth = 1;
    unit.macro_tokens_left += left.body->macro_tokens;
    unit.declaration_start = left.head.front().getLocation();
    function.setHasSkippedBody(false);
    Parser::DeclGroupPtrTy group;
    auto state = Sema::ModuleImportState::NotACXX20Module;
    parser.ParseTopLevelDecl(group, state);
    if (group && group.get().isSingleDecl())
        unit.top_level[left.index] = group.get().getSingleDecl();
}

void Bodies::end_source(Parser &parser)
{
    const auto complete = [&](const Decl &first) {
        const auto found = left_out.find(&first);
        if (found == left_out.end() || parser.getCurToken().isNot(tok::eof))
            return;
        const LeftOut &left = found->second;
        if (events.may_parse_late(events.context, left.body))
            parse_late(parser, *cast<FunctionDecl>(unit.top_level[left.index]), left);
    };
    // Each caller of a static or inline function that has no definition is warned of that.
    bool has_undefined = false;
    for (const Decl *decl : unit.top_level) {
        const auto *function = dyn_cast<FunctionDecl>(decl);
        if (function && is_internal(*function) && !function->isDefined()) {
            meanings.change(*function->getIdentifier());
            has_undefined = true;
        }
    }
    is_late = true;
    if (!left_out.empty() && needs != CLANG_NEEDS_NOTHING && !unit.diagnostics->hasErrorOccurred())
        unit.reached[needs == CLANG_NEEDS_EXPORTS] =
            find_reachable(unit, needs == CLANG_NEEDS_EXPORTS, complete);
    events.source_ends(events.context, has_undefined);
}

bool Bodies::module_lacks_body() const
{
    const llvm::Module &module = *unit.generator->GetModule();
    return llvm::any_of(left_out, [&](const std::pair<const Decl *, LeftOut> &entry) {
        const auto *function = cast<FunctionDecl>(unit.top_level[entry.second.index]);
        const bool is_plain =
            !function->hasAttr<OverloadableAttr>() && !function->hasAttr<AsmLabelAttr>();
        return function->hasSkippedBody() &&
               module.getFunction(is_plain ? function->getName()
                                           : unit.generator->GetMangledName(function));
    });
}

void clang_watch_bodies(clang_unit *unit, const clang_body_events *events, clang_needs needs)
{
    if (!shortcut.is_bypassed)
        unit->bodies = std::make_shared<Bodies>(*unit, *events, needs);
}

clang_meaning clang_meaning_of(clang_unit *unit, const clang_body *body)
{
    return unit->bodies->meanings.of_names({body->names, body->names_size});
}

bool clang_has_macro_tokens(const clang_unit *unit, size_t count)
{
    return count < unit->macro_tokens_left;
}

bool clang_has_local_extern(const clang_unit *unit)
{
    return unit->ast->getExternCContextDecl()->getLookupPtr() != nullptr;
}

void clang_keep_only(clang_unit *unit, clang_decl *function)
{
    unit->top_level = {reinterpret_cast<Decl *>(function)};
}

bool clang_module_lacks_body(const clang_unit *unit)
{
    return unit->bodies->module_lacks_body();
}
