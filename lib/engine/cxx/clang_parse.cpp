// Runs the parser, and forwards what it looks up and meets.
#include "cxx/clang_bodies.hpp"
#include "cxx/clang_calls.hpp"
#include "cxx/clang_globals.hpp"

#include <clang/AST/ASTDiagnostic.h>
#include <clang/AST/ASTMutationListener.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

#include <map>

using namespace clang;

namespace
{

struct Listener final : ASTConsumer, ASTMutationListener {
    clang_unit &unit;
    GlobalNames globals{unit};

    explicit Listener(clang_unit &owner) : unit(owner)
    {
    }

    bool HandleTopLevelDecl(DeclGroupRef group) override
    {
        for (Decl *decl : group)
            collect_definitions(unit, *decl);
        return true;
    }

    void HandleInlineFunctionDefinition(FunctionDecl *function) override
    {
        collect_definitions(unit, *function);
    }

    void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override
    {
        collect_definitions(unit, *variable);
    }

    void AddedVisibleDecl(const DeclContext *scope, const Decl *decl) override
    {
        if (unit.language.CPlusPlus)
            globals.note(*scope, *cast<NamedDecl>(decl));
    }

    bool shouldSkipFunctionBody(Decl *function) override
    {
        return unit.bodies->leaves_out(*cast<FunctionDecl>(function));
    }

    void CompleteTentativeDefinition(VarDecl *variable) override
    {
        unit.tentative.push_back(variable);
    }

    void DeclarationMarkedUsed(const Decl *decl) override
    {
        if (const void *tag = isa<FunctionDecl>(decl) ? unit.tags.lookup(decl) : nullptr)
            unit.events.function_used(unit.events.context, tag);
    }
};

// Clang 15 to 23 judge the class of a kernel's parameter before they instantiate it, and refuse it.
void instantiate_parameters(Sema &sema)
{
    const Scope &scope = *sema.getCurScope();
    if (!scope.isFunctionPrototypeScope())
        return;
    std::map<unsigned, const ParmVarDecl *> in_order;
    for (const Decl *decl : scope.decls())
        if (const auto *parameter = dyn_cast<ParmVarDecl>(decl))
            in_order[parameter->getFunctionScopeIndex()] = parameter;
    for (const auto &[index, parameter] : in_order) {
        const QualType type = parameter->getType().getNonReferenceType();
        const Type *element = type->getPointeeOrArrayElementType();
        if (element->isRecordType() && !element->isDependentType())
            sema.isCompleteType(parameter->getLocation(), QualType(element, 0));
    }
}

// Sema comes here with every name that it finds in no scope.
struct Names final : ExternalSemaSource {
    clang_unit &unit;
    GlobalNames &globals;
    IdentifierInfo *being_declared = nullptr;
    bool after_word = false;
    bool has_fp_pragma = false;
    bool is_in_kernel_head = false;
    bool after_bracket = false;

    explicit Names(Listener &listener) : unit(listener.unit), globals(listener.globals)
    {
    }

    bool find_tag(LookupResult &result, const IdentifierInfo &name) const
    {
        clang_type *type = unit.events.find_tag(unit.events.context, name.getNameStart(),
                                                to_c(result.getNameLoc()));
        if (type)
            result.addDecl(QualType::getFromOpaquePtr(type)->getAsTagDecl());
        return type != nullptr;
    }

    // Clang 22 looks a base class up as a tag, though it may be a typedef.
    bool may_be_base_class(const LookupResult &result, const IdentifierInfo &name) const
    {
        const auto is_class = [](const NamedDecl *decl) {
            return isa<TypedefDecl>(decl) &&
                   cast<TypedefDecl>(decl)->getUnderlyingType()->isRecordType();
        };
        return unit.language.CPlusPlus &&
               llvm::any_of(from_c(unit.events.find_global(unit.events.context, name.getNameStart(),
                                                           to_c(result.getNameLoc()), false)),
                            is_class);
    }

    bool LookupUnqualified(LookupResult &result, Scope *scope) override
    {
        IdentifierInfo *name = result.getLookupName().getAsIdentifierInfo();
        if (!name)
            return false;
        const bool wants_tag = result.getLookupKind() == Sema::LookupTagName;
        if (wants_tag && (result.isForRedeclaration() || !may_be_base_class(result, *name)))
            return !result.isForRedeclaration() && find_tag(result, *name);
        const bool wants_type =
            wants_tag || result.getLookupKind() == Sema::LookupNestedNameSpecifierName;
        if (result.getLookupKind() != Sema::LookupOrdinaryName && !wants_type)
            return false;
        if (result.isForRedeclaration()) {
            if (scope == unit.sema->TUScope && !unit.language.CPlusPlus)
                being_declared = name;
            return false;
        }
        if (unit.calls)
            unit.calls->begin_lookup(result);
        for (NamedDecl *decl : from_c(unit.events.find_name(
                 unit.events.context, name->getNameStart(), to_c(result.getNameLoc()))))
            if (!wants_type || isa<TypeDecl>(decl))
                result.addDecl(decl);
        result.resolveKind();
        return !result.empty();
    }

    // Once a name is in scope Sema stops asking for it, so its other overloads must join it there.
    void add_overloads(IdentifierInfo &name) const
    {
        Sema &sema = *unit.sema;
        const auto found = sema.IdResolver.begin(&name);
        auto *own = found == sema.IdResolver.end() ? nullptr : dyn_cast<FunctionDecl>(*found);
        if (!own || !own->hasPrototype())
            return;
        llvm::SmallVector<NamedDecl *, 0> others;
        for (NamedDecl *decl :
             from_c(unit.events.find_overloads(unit.events.context, name.getNameStart()))) {
            if (sema.IsOverload(own, cast<FunctionDecl>(decl), false))
                others.push_back(decl);
            else if (own->hasAttr<OverloadableAttr>() != decl->hasAttr<OverloadableAttr>())
                return; // A plain C function that replaces the built-in.
            else
                unit.tags.try_emplace(own, unit.tags.lookup(decl));
        }
        for (NamedDecl *decl : others)
            if (decl->hasAttr<OverloadableAttr>())
                sema.PushOnScopeChains(decl, sema.TUScope, false);
    }

    void see_in_cxx(const Token &token)
    {
        globals.see(token);
        if (is_in_kernel_head && after_bracket)
            instantiate_parameters(*unit.sema);
        after_bracket = token.is(tok::r_paren);
        if (token.isOneOf(tok::kw___kernel, tok::l_brace, tok::semi))
            is_in_kernel_head = token.is(tok::kw___kernel);
        if (token.is(tok::eof))
            unit.events.source_ended(unit.events.context);
    }

    void see(const Token &token)
    {
        const clang_events &events = unit.events;
        if (being_declared)
            add_overloads(*std::exchange(being_declared, nullptr));
        if (unit.language.CPlusPlus)
            see_in_cxx(token);
        // A pragma has taken effect by the second token after it.
        has_fp_pragma |= token.isOneOf(tok::annot_pragma_fp_contract, tok::annot_pragma_fp);
        if (has_fp_pragma &&
            unit.sema->getCurFPFeatures().getFPContractMode() == LangOptions::FPM_Off)
            unit.forbids_contraction = true;
        const bool is_word = token.is(tok::identifier)
                                 ? token.getIdentifierInfo()->getBuiltinID() != 0 ||
                                       token.getIdentifierInfo() == unit.watched_name
                                 : unit.watched[token.getKind()];
        if (is_word)
            events.word(events.context, token.getIdentifierInfo()->getNameStart(),
                        to_c(token.getLocation()), after_word);
        else if (token.is(tok::numeric_constant) && token.getLiteralData())
            events.number(events.context, token.getLiteralData(), token.getLength(),
                          to_c(token.getLocation()));
        after_word = is_word;
        unit.spend(token);
        if (unit.calls)
            unit.calls->see(token);
        if (unit.bodies)
            unit.bodies->see(token);
    }
};

struct ExtensionPragma final : PragmaHandler {
    const clang_events &events;

    explicit ExtensionPragma(const clang_events &callbacks)
        : PragmaHandler("EXTENSION"), events(callbacks)
    {
    }

    void HandlePragma(Preprocessor &pp, PragmaIntroducer introducer, Token &token) override
    {
        llvm::SmallVector<clang_token, 4> tokens;
        for (pp.LexUnexpandedToken(token); token.isNot(tok::eod); pp.LexUnexpandedToken(token)) {
            const IdentifierInfo *word = token.getIdentifierInfo();
            const char *sign = tok::getPunctuatorSpelling(token.getKind());
            const char *text = word ? word->getNameStart() : sign;
            const SourceLocation start = token.getLocation();
            tokens.push_back({text ? text : "", to_c(start),
                              start.isFileID() ? to_c(token.getEndLoc()) : 0, word != nullptr});
        }
        events.pragma(events.context, to_c(introducer.Loc), tokens.data(), tokens.size());
    }
};

// Sema declares some OpenCL types by itself; `find_name` is to answer for those too.
void forget_implicit_types(Sema &sema)
{
    const llvm::SmallVector<Decl *, 32> decls(sema.TUScope->decls());
    for (Decl *decl : decls) {
        auto *alias = dyn_cast<TypedefDecl>(decl);
        if (alias && alias->getName().front() != '_') {
            sema.TUScope->RemoveDecl(alias);
            sema.IdResolver.RemoveDecl(alias);
            if (sema.getLangOpts().CPlusPlus)
                alias->getDeclContext()->removeDecl(alias);
        }
    }
}

void parse_declarations(clang_unit &unit, Parser &parser)
{
    Parser::DeclGroupPtrTy group;
    Sema::ModuleImportState state = Sema::ModuleImportState::NotACXX20Module;
    unit.declaration_start = parser.getCurToken().getLocation();
    for (bool done = parser.ParseFirstTopLevelDecl(group, state); !done;
         done = parser.ParseTopLevelDecl(group, state)) {
        if (group && unit.language.CPlusPlus)
            parser.getActions().getASTConsumer().HandleTopLevelDecl(group.get());
        else if (group)
            llvm::append_range(unit.top_level, group.get());
        unit.declaration_start = parser.getCurToken().getLocation();
        if (unit.bodies)
            unit.bodies->end_declaration(parser, group.get());
    }
}

} // namespace

void clang_parse(clang_unit *unit)
{
    unit->apply_warning_options();
    Preprocessor &pp = *unit->preprocessor;
    unit->ast =
        std::make_unique<ASTContext>(unit->language, *unit->sources, pp.getIdentifierTable(),
                                     pp.getSelectorTable(), pp.getBuiltinInfo(), TU_Complete);
    unit->ast->InitBuiltinTypes(*unit->setup.target);
    unit->diagnostics->SetArgToStringFn(FormatASTNodeDiagnosticArgument, unit->ast.get());

    Listener listener(*unit);
    const auto names = llvm::makeIntrusiveRefCnt<Names>(listener);
    ExtensionPragma pragma(unit->events);
    {
        Sema sema(pp, *unit->ast, listener);
        unit->sema = &sema;
        forget_available_options();
        for (const auto &extension : unit->enabled)
            sema.getOpenCLOptions().enable(extension.getKey(), extension.getValue());
        sema.addExternalSource(names.get());
        unit->ast->setASTMutationListener(&listener);

        // Handlers are keyed by name: ours takes the parser's place, and leaves with the parser.
        Parser parser(pp, sema, unit->bodies != nullptr);
        Calls calls(parser);
        unit->calls = unit->language.CPlusPlus ? nullptr : &calls;
        pp.RemovePragmaHandler("OPENCL", &pragma);
        pp.AddPragmaHandler("OPENCL", &pragma);

        pp.setTokenWatcher([&names](const Token &token) { names->see(token); });
        pp.EnterMainSourceFile();
        parser.Initialize();
        forget_implicit_types(sema);
        parse_declarations(*unit, parser);
        listener.globals.finish();
        if (unit->needs_mending && !unit->diagnostics->hasErrorOccurred())
            mend_tree(*unit);
    }
    pp.setTokenWatcher(nullptr);
    unit->ast->setASTMutationListener(nullptr);
    unit->sema = nullptr;
    unit->calls = nullptr;
}

clang_unit &unit_of(const Sema &sema)
{
    return static_cast<Listener &>(sema.getASTConsumer()).unit;
}

bool clang_forbids_contraction(const clang_unit *unit)
{
    return unit->forbids_contraction;
}

void clang_watch_keyword(clang_unit *unit, const char *keyword)
{
    const IdentifierInfo *name = unit->preprocessor->getIdentifierInfo(keyword);
    if (name->getTokenID() == tok::identifier)
        unit->watched_name = name;
    else
        unit->watched[name->getTokenID()] = true;
}

void clang_enable_extension(clang_unit *unit, const char *name, bool enable)
{
    forget_available_options();
    unit->enabled[name] = enable;
    if (unit->sema)
        unit->sema->getOpenCLOptions().enable(name, enable);
}

clang_location clang_declaration_start(const clang_unit *unit)
{
    return to_c(unit->sources->getExpansionLoc(unit->declaration_start));
}
