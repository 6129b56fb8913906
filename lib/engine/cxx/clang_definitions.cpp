// The functions and variables of a C++ unit, wherever they are nested.
#include "cxx/clang_unit.hpp"

#include <clang/AST/DeclTemplate.h>

using namespace clang;

// Sema announces instantiations, and the functions that a class defines, by themselves.
void collect_definitions(clang_unit &unit, Decl &decl)
{
    if (decl.isTemplated())
        return;
    if (isa<FunctionDecl, VarDecl, FileScopeAsmDecl>(decl)) {
        unit.top_level.push_back(&decl);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(decl)) {
        for (Decl *member : cast<DeclContext>(decl).decls())
            if (!isa<CXXMethodDecl>(member))
                collect_definitions(unit, *member);
    }
}

namespace
{

void visit_lifetime(const clang_unit &unit, const VarDecl &variable, clang_lifetime_visitor visit,
                    void *context)
{
    if (variable.isTemplated() || variable.isThisDeclarationADefinition() != VarDecl::Definition ||
        variable.getType().getAddressSpace() == LangAS::opencl_local)
        return;
    const Expr *value = variable.getInit();
    const bool is_constant =
        !value || variable.hasConstantInitialization() ||
        value->isConstantInitializer(*unit.ast, variable.getType()->isReferenceType()) ||
        variable.evaluateValue();
    const clang_lifetime lifetime = {.needs_constructor = !is_constant,
                                     .needs_destructor =
                                         variable.needsDestruction(*unit.ast) != QualType::DK_none,
                                     .is_in_function = variable.isStaticLocal()};
    visit(context, variable.getNameAsString().c_str(), lifetime, to_c(variable.getLocation()));
}

} // namespace

void clang_visit_lifetimes(const clang_unit *unit, clang_lifetime_visitor visit, void *context)
{
    llvm::SmallPtrSet<const Decl *, 16> seen;
    llvm::SmallVector<const Decl *, 0> pending(unit->top_level.rbegin(), unit->top_level.rend());
    while (!pending.empty()) {
        const Decl *decl = pending.pop_back_val();
        const auto *variable = dyn_cast<VarDecl>(decl);
        const auto *closure = dyn_cast<CXXRecordDecl>(decl);
        if (variable && variable->hasGlobalStorage() && seen.insert(variable).second)
            visit_lifetime(*unit, *variable, visit, context);
        else if (closure && closure->isLambda())
            pending.push_back(closure->getLambdaCallOperator());
        else if (const auto *function = dyn_cast<FunctionDecl>(decl))
            llvm::append_range(pending, function->decls());
    }
}
