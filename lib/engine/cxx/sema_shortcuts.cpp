// Shortcuts past the work that takes a third of Sema's time on OpenCL C, in LLVM 15 to 23.
#include "cxx/clang_unit.hpp"
#include "cxx/shortcut.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/Sema/ScopeInfo.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace
{

struct Option {
    const char *name;
    bool is_available;
};

// The first few that Sema has asked about.
thread_local std::array<Option, 16> known_options;

// In C++, lookup has given every overload, beside those of the source. Some can be left out.
UnresolvedSet<8> likely_candidates(const clang_unit &unit, const UnresolvedLookupExpr &lookup,
                                   MultiExprArg arguments)
{
    if (!unit.language.CPlusPlus || lookup.getNumDecls() < 2 || lookup.hasExplicitTemplateArgs())
        return {};
    UnresolvedSet<8> candidates;
    llvm::SmallVector<NamedDecl *, 128> builtins;
    llvm::SmallVector<const void *, 128> tags;
    for (NamedDecl *decl : lookup.decls()) {
        const NamedDecl *function = decl->getUnderlyingDecl();
        if (const void *tag = function->isImplicit() ? unit.tags.lookup(function) : nullptr) {
            builtins.push_back(decl);
            tags.push_back(tag);
        } else {
            candidates.addDecl(decl);
        }
    }
    if (tags.empty())
        return {};
    llvm::SmallVector<clang_operand, 8> operands;
    for (const Expr *argument : arguments)
        operands.push_back(operand_of(*unit.ast, argument->getType()));
    unit.events.drop_candidates(unit.events.context, tags.data(), tags.size(), operands.data(),
                                operands.size());
    for (size_t i = 0; i < tags.size(); i++)
        if (tags[i])
            candidates.addDecl(builtins[i]);
    return candidates;
}

} // namespace

// clang-format off
SHORTCUT("_ZN5clang4Sema23BuildOverloadedCallExprEPNS_5ScopeEPNS_4ExprEPNS_20UnresolvedLookupExprENS_14SourceLocationEN4llvm15MutableArrayRefIS4_EES7_S4_bb",
         ExprResult, build_overloaded_call,
         (Sema *sema, Scope *scope, Expr *callee, UnresolvedLookupExpr *lookup, SourceLocation open,
          MultiExprArg arguments, SourceLocation close, Expr *config, bool corrects, bool is_address),
         (sema, scope, callee, lookup, open, arguments, close, config, corrects, is_address))
// clang-format on
{
    const UnresolvedSet<8> candidates = likely_candidates(unit_of(*sema), *lookup, arguments);
    if (!candidates.empty())
        callee = lookup = cast<UnresolvedLookupExpr>(
            sema->CreateUnresolvedLookupExpr(nullptr, lookup->getQualifierLoc(),
                                             lookup->getNameInfo(), candidates,
                                             lookup->requiresADL())
                .get());
    return real_build_overloaded_call(sema, scope, callee, lookup, open, arguments, close, config,
                                      corrects, is_address);
}

// Sema asks about cl_khr_fp16 for every value that it loads, and about cl_khr_fp64 for literals,
// with three hash lookups each time. The names are string literals, so one address is one name.
SHORTCUT("_ZNK5clang13OpenCLOptions17isAvailableOptionEN4llvm9StringRefERKNS_11LangOptionsE", bool,
         is_available_option,
         (const OpenCLOptions *options, StringRef name, const LangOptions &language),
         (options, name, language))
{
    for (Option &known : known_options) {
        if (!known.name)
            known = {name.data(), real_is_available_option(options, name, language)};
        if (known.name == name.data())
            return known.is_available;
    }
    return real_is_available_option(options, name, language);
}

void forget_available_options()
{
    known_options = {};
}

// These two analyses only warn, yet run under -w too. In C++, the first also refuses to make a
// complex value real.
SHORTCUT("_ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb", void,
         check_completed, (Sema * sema, Expr *value, SourceLocation location, bool is_constexpr),
         (sema, value, location, is_constexpr))
{
    if (!sema->Diags.getIgnoreAllWarnings() ||
        (sema->getLangOpts().CPlusPlus && unit_of(*sema).needs_mending))
        real_check_completed(sema, value, location, is_constexpr);
}

SHORTCUT("_ZN5clang4Sema16CheckArrayAccessEPKNS_4ExprE", void, check_array_access,
         (Sema * sema, const Expr *value), (sema, value))
{
    if (!sema->Diags.getIgnoreAllWarnings())
        real_check_array_access(sema, value);
}

// Sema builds a function's flow graph to see if its delayed warnings are reachable, even when all
// of them are off, as for nearly every function.
// clang-format off
SHORTCUT("_ZN5clang4sema21AnalysisBasedWarnings13IssueWarningsENS1_6PolicyEPNS0_17FunctionScopeInfoEPKNS_4DeclENS_8QualTypeE",
         void, issue_warnings,
         (sema::AnalysisBasedWarnings *analyses, sema::AnalysisBasedWarnings::Policy policy,
          sema::FunctionScopeInfo *scope, const Decl *function, QualType block),
         (analyses, policy, scope, function, block))
// clang-format on
{
    const DiagnosticsEngine &engine = function->getASTContext().getDiagnostics();
    const auto is_off = [&](const sema::PossiblyUnreachableDiag &delayed) {
        return engine.getDiagnosticLevel(delayed.PD.getDiagID(), delayed.Loc) ==
               DiagnosticsEngine::Ignored;
    };
    if (llvm::all_of(scope->PossiblyUnreachableDiags, is_off))
        scope->PossiblyUnreachableDiags.clear();
    real_issue_warnings(analyses, policy, scope, function, block);
}
