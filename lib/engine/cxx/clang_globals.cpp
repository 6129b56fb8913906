#include "cxx/clang_globals.hpp"

#include <clang/AST/DeclContextInternals.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace
{

bool is_function(const NamedDecl *decl)
{
    return decl->getUnderlyingDecl()->getAsFunction() != nullptr;
}

bool is_declared_globally(Sema &sema, IdentifierInfo &name)
{
    LookupResult result(sema, &name, {}, Sema::LookupOrdinaryName);
    result.suppressDiagnostics();
    return sema.LookupQualifiedName(result, sema.Context.getTranslationUnitDecl());
}

} // namespace

void GlobalNames::note(const DeclContext &scope, const NamedDecl &decl)
{
    const IdentifierInfo *name = decl.getIdentifier();
    if (name && scope.isFileContext() && (is_function(&decl) || entries.count(name)))
        entries[name].is_stale = true;
}

void GlobalNames::see(const Token &token)
{
    if (token.is(tok::identifier)) {
        IdentifierInfo &name = *token.getIdentifierInfo();
        const bool is_qualified = last == tok::coloncolon;
        // These may end the name of a class, or something that merely stands before `::`.
        const bool is_unclear = before_last == tok::greater || before_last == tok::greatergreater ||
                                before_last == tok::r_paren;
        if (entries.count(&name) || (is_qualified && before_last != tok::identifier))
            update(name, token.getLocation(),
                   is_qualified && !is_unclear && before_last != tok::identifier &&
                       !is_declared_globally(*unit.sema, name));
        else if (is_qualified) // An enumerator joins its enumeration as it is declared.
            unit.events.find_global(unit.events.context, name.getNameStart(),
                                    to_c(token.getLocation()), false);
    }
    before_last = std::exchange(last, token.getKind());
}

void GlobalNames::update(IdentifierInfo &name, SourceLocation location, bool is_certain)
{
    const ArrayRef<NamedDecl *> offered = from_c(unit.events.find_global(
        unit.events.context, name.getNameStart(), to_c(location), is_certain));
    if (offered.empty() && !entries.count(&name))
        return;
    Entry &entry = entries[&name];
    if (!std::exchange(entry.is_stale, false) && offered.equals(entry.offered))
        return;
    entry.offered.assign(offered.begin(), offered.end());
    if (entry.offered.empty() && entry.entered.empty())
        return;

    StoredDeclsList &table = (*unit.ast->getTranslationUnitDecl()->buildLookup())[&name];
    for (NamedDecl *decl : std::exchange(entry.entered, {}))
        table.remove(decl);
    Decls own;
    for (NamedDecl *decl : table.getLookupResult())
        if (!isa<BaseUsingDecl>(decl))
            own.push_back(decl);
    for (NamedDecl *decl : llvm::reverse(entry.offered)) {
        if (is_replaced(*decl, own))
            continue;
        if (auto *function = dyn_cast<FunctionDecl>(decl))
            move_aside(*function);
        table.prependDeclNoReplace(decl);
        entry.entered.insert(entry.entered.begin(), decl);
    }
}

// A function replaces the overload with its parameters. Anything else hides them all.
bool GlobalNames::is_replaced(NamedDecl &builtin, ArrayRef<NamedDecl *> own) const
{
    auto *overload = dyn_cast<FunctionDecl>(&builtin);
    for (NamedDecl *decl : own) {
        if (!overload || !is_function(decl))
            return true;
        auto *function = dyn_cast<FunctionDecl>(decl->getUnderlyingDecl());
        if (!function || unit.sema->IsOverload(function, overload, false))
            continue;
        const bool is_same_symbol =
            function->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
            function->isExternC() == overload->isVariadic();
        if (is_same_symbol)
            unit.tags.try_emplace(function->getCanonicalDecl(), unit.tags.lookup(overload));
        return true;
    }
    return false;
}

// A declaration conflicts only with those of its own namespace. So while the built-ins claim to be
// from another, the source may still define a variable `step`, or a constexpr `max(int, int)`.
void GlobalNames::move_aside(FunctionDecl &function)
{
    ASTContext &ast = *unit.ast;
    if (!aside)
        aside = portable::create_namespace(ast, ast.Idents.get("__opencl"));
    function.setDeclContext(aside);
    moved.push_back(&function);
}

void GlobalNames::finish() const
{
    for (FunctionDecl *function : moved)
        function->setDeclContext(unit.ast->getTranslationUnitDecl());
}
