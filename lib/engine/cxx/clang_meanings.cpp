// See clang_meanings.hpp.
#include "cxx/clang_meanings.hpp"

#include <clang/Sema/Sema.h>

extern "C" {
#include "protocol/digest.h"
}

using namespace clang;

namespace
{

using Words = llvm::SmallVector<uint64_t, 64>;

uint64_t sum_up(const Words &words)
{
    return digest_of(words.data(), words.size_in_bytes()).low;
}

// Built-ins are declared when they are first named, and mean the same whenever that is.
const NamedDecl *newest_of_source(Sema &sema, IdentifierInfo *name)
{
    const auto found = std::find_if(sema.IdResolver.begin(name), sema.IdResolver.end(),
                                    [](const NamedDecl *decl) { return !decl->isImplicit(); });
    return found == sema.IdResolver.end() ? nullptr : *found;
}

} // namespace

Meanings::Meanings(Preprocessor &preprocessor) : pp(preprocessor)
{
    pp.setExternalSource(this);
    pp.getHeaderSearchInfo().SetExternalLookup(this);
}

Meanings::~Meanings()
{
    pp.setExternalSource(nullptr);
    pp.getHeaderSearchInfo().SetExternalLookup(nullptr);
}

Meanings::Meaning &Meanings::meaning(const IdentifierInfo &name)
{
    const auto [entry, is_new] = known.try_emplace(&name);
    if (is_new)
        entry->second.spelling = llvm::hash_value(name.getName());
    return entry->second;
}

uint64_t Meanings::spelling(const Token &token)
{
    if (token.isAnnotation())
        return token.getKind();
    if (token.isLiteral())
        return llvm::hash_value(token.getLiteralData()
                                    ? StringRef(token.getLiteralData(), token.getLength())
                                    : StringRef(pp.getSpelling(token)));
    const IdentifierInfo *name = token.getIdentifierInfo();
    return name ? meaning(*name).spelling : uint64_t{token.getKind()};
}

uint64_t Meanings::of_macro(const IdentifierInfo &name)
{
    const MacroInfo *macro = pp.getMacroInfo(&name);
    if (!macro)
        return 0;
    if (meaning(name).macro == macro)
        return meaning(name).definition;
    Words words = {macro->isFunctionLike(), macro->isVariadic(), macro->getNumParams(),
                   pp.getSourceManager().isInSystemHeader(macro->getDefinitionLoc())};
    for (const IdentifierInfo *parameter : macro->params())
        words.push_back(meaning(*parameter).spelling);
    for (const Token &token : macro->tokens())
        words.append({spelling(token), token.hasLeadingSpace()});
    meaning(name).macro = macro;
    return meaning(name).definition = sum_up(words);
}

uint64_t Meanings::of_declarations(const IdentifierInfo &name) const
{
    const auto entry = known.find(&name);
    return entry == known.end() ? 0 : entry->second.declarations;
}

clang_meaning Meanings::of_names(StringRef names)
{
    Words words;
    while (!names.empty()) {
        const StringRef text(names.data());
        names = names.drop_front(text.size() + 1);
        const IdentifierInfo &name = *pp.getIdentifierInfo(text);
        words.append({of_declarations(name), of_macro(name)});
    }
    const uint64_t function = std::exchange(words.front(), 0);
    return {function, sum_up(words)};
}

// A function's own name counts only by its spelling, so that a prototype and its definition agree.
uint64_t Meanings::of_tokens(ArrayRef<Token> tokens, const Decl *declared)
{
    const auto *function = dyn_cast_or_null<FunctionDecl>(declared);
    const IdentifierInfo *own = function ? function->getIdentifier() : nullptr;
    Words words = {history};
    for (const Token &token : tokens) {
        words.push_back(spelling(token));
        if (token.is(tok::identifier) && token.getIdentifierInfo() != own)
            words.push_back(meaning(*token.getIdentifierInfo()).declarations);
    }
    return sum_up(words);
}

uint64_t Meanings::of_head(ArrayRef<Token> tokens, const FunctionDecl &function)
{
    return llvm::hash_combine(of_tokens(tokens, &function),
                              meaning(*function.getIdentifier()).declarations);
}

void Meanings::declare(Sema &sema, ArrayRef<Token> tokens, const Decl *first)
{
    const uint64_t declaration = of_tokens(tokens, first);
    const bool is_repeated =
        isa_and_nonnull<FunctionDecl>(first) && !function_heads.insert(declaration).second;
    for (const Token &token : tokens) {
        if (token.isNot(tok::identifier))
            continue;
        const NamedDecl *newest = newest_of_source(sema, token.getIdentifierInfo());
        Meaning &entry = meaning(*token.getIdentifierInfo());
        if (std::exchange(entry.newest, newest) == newest || !newest || is_repeated)
            continue;
        entry.declarations = llvm::hash_combine(entry.declarations, declaration);
        // A struct or variable that is completed late can be reached without its name.
        if (newest->getPreviousDecl() && !isa<FunctionDecl>(newest))
            history = declaration;
    }
}

void Meanings::change(const IdentifierInfo &name)
{
    meaning(name).declarations++;
}

void Meanings::change_all(StringRef event)
{
    history = llvm::hash_combine(history, event);
}

void Meanings::start_log()
{
    if (!std::exchange(is_logging, true))
        for (const auto &entry : pp.getIdentifierTable())
            up_to_date.push_back(entry.getValue());
    for (IdentifierInfo *name : up_to_date)
        name->setOutOfDate(true);
    up_to_date.clear();
}

void Meanings::log(IdentifierInfo &name)
{
    name.setOutOfDate(false);
    if (is_logging)
        up_to_date.push_back(&name);
}

void Meanings::updateOutOfDateIdentifier(portable::StaleIdentifier &name)
{
    log(const_cast<IdentifierInfo &>(name));
}

std::string Meanings::logged_names(const IdentifierInfo &first) const
{
    std::string names(first.getNameStart(), first.getLength() + 1);
    for (const IdentifierInfo *name : up_to_date)
        if (name != &first)
            names.append(name->getNameStart(), name->getLength() + 1);
    return names;
}
