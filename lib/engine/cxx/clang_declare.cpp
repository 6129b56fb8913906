// Builds types and declarations that no source text spells.
#include "cxx/clang_unit.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclContextInternals.h>

using namespace clang;

namespace
{

QualType from_c(clang_type *type)
{
    return QualType::getFromOpaquePtr(type);
}

clang_decl *to_c(NamedDecl *decl)
{
    decl->setImplicit();
    return reinterpret_cast<clang_decl *>(decl);
}

clang_type *type_of(const TypeDecl *decl)
{
    return ::to_c(decl->getASTContext().getTypeDeclType(decl));
}

void add_attributes(ASTContext &ast, FunctionDecl &decl, const clang_function &function)
{
    if (function.is_printf)
        decl.addAttr(FormatAttr::CreateImplicit(ast, &ast.Idents.get("printf"), 1, 2));
    else
        decl.addAttr(OverloadableAttr::CreateImplicit(ast));
    if (function.is_printf && ast.getLangOpts().CPlusPlus)
        decl.addAttr(AsmLabelAttr::CreateImplicit(ast, function.name));
    if (function.is_const)
        decl.addAttr(ConstAttr::CreateImplicit(ast));
    if (function.is_pure)
        decl.addAttr(PureAttr::CreateImplicit(ast));
    if (function.symbol)
        decl.addAttr(AsmLabelAttr::CreateImplicit(ast, function.symbol));
    if (function.refusal)
        decl.addAttr(UnavailableAttr::CreateImplicit(ast, function.refusal));
}

} // namespace

clang_type *clang_basic_type(clang_unit *unit, const char *name)
{
    const PrintingPolicy &policy = unit->ast->getPrintingPolicy();
    for (const Type *type : unit->ast->getTypes()) {
        const auto *basic = dyn_cast<BuiltinType>(type);
        if (!basic || basic->getName(policy) != name)
            continue;
        // A built-in function can give a queue to a source that never names the type.
        unit->needs_mending |= basic->isQueueT();
        return to_c(QualType(type, 0));
    }
    return nullptr;
}

clang_type *clang_canonical_type(clang_type *type)
{
    return to_c(from_c(type).getCanonicalType());
}

clang_type *clang_vector_type(clang_unit *unit, clang_type *element, unsigned lanes)
{
    return to_c(unit->ast->getExtVectorType(from_c(element), lanes));
}

clang_type *clang_array_type(clang_unit *unit, clang_type *element, unsigned length)
{
    return to_c(
        unit->ast->getConstantArrayType(from_c(element), llvm::APInt(32, length), nullptr, {}, 0));
}

clang_type *clang_complex_type(clang_unit *unit, clang_type *element)
{
    return to_c(unit->ast->getComplexType(from_c(element)));
}

clang_type *clang_atomic_type(clang_unit *unit, clang_type *element)
{
    return to_c(unit->ast->getAtomicType(from_c(element).getCanonicalType()));
}

clang_type *clang_pointer_type(clang_unit *unit, clang_type *element, clang_space space,
                               bool is_const, bool is_volatile)
{
    const LangAS spaces[] = {LangAS::opencl_private, LangAS::opencl_global, LangAS::opencl_local,
                             LangAS::opencl_constant, LangAS::opencl_generic};
    Qualifiers qualifiers;
    qualifiers.setAddressSpace(spaces[space]);
    if (is_const)
        qualifiers.addConst();
    if (is_volatile)
        qualifiers.addVolatile();
    return to_c(
        unit->ast->getPointerType(unit->ast->getQualifiedType(from_c(element), qualifiers)));
}

clang_type *clang_struct_type(clang_unit *unit, const char *name, const clang_field *fields,
                              size_t count)
{
    ASTContext &ast = *unit->ast;
    RecordDecl *record = ast.buildImplicitRecord(name);
    record->startDefinition();
    for (const clang_field &field : ArrayRef<clang_field>(fields, count)) {
        FieldDecl *member =
            FieldDecl::Create(ast, record, {}, {}, &ast.Idents.get(field.name), from_c(field.type),
                              nullptr, nullptr, false, ICIS_NoInit);
        member->setAccess(AS_public);
        record->addDecl(member);
    }
    record->completeDefinition();
    return type_of(record);
}

clang_type *clang_enum_type(clang_unit *unit, const char *name)
{
    ASTContext &ast = *unit->ast;
    EnumDecl *decl = EnumDecl::Create(ast, ast.getTranslationUnitDecl(), {}, {},
                                      &ast.Idents.get(name), nullptr, false, false, false);
    decl->startDefinition();
    decl->completeDefinition(ast.UnsignedIntTy, ast.IntTy, ast.getIntWidth(ast.IntTy) - 1, 0);
    return type_of(decl);
}

clang_decl *clang_declare_enumerator(clang_unit *unit, clang_type *enumeration, const char *name,
                                     unsigned value)
{
    ASTContext &ast = *unit->ast;
    EnumDecl *owner = from_c(enumeration)->castAs<EnumType>()->getDecl();
    const bool is_cxx = ast.getLangOpts().CPlusPlus;
    const QualType type = is_cxx ? from_c(enumeration) : ast.IntTy;
    EnumConstantDecl *decl = EnumConstantDecl::Create(ast, owner, {}, &ast.Idents.get(name), type,
                                                      nullptr, ast.MakeIntValue(value, type));
    if (is_cxx) {
        // For `memory_order::memory_order_relaxed`. In the global namespace, uses would go unseen.
        owner->addDecl(decl);
        (*ast.getTranslationUnitDecl()->buildLookup())[decl->getDeclName()].remove(decl);
    } else {
        owner->addHiddenDecl(decl);
    }
    return to_c(decl);
}

clang_decl *clang_declare_typedef(clang_unit *unit, const char *name, clang_type **type)
{
    TypedefDecl *decl = unit->ast->buildImplicitTypedef(from_c(*type), name);
    *type = type_of(decl);
    return to_c(decl);
}

clang_decl *clang_declare_function(clang_unit *unit, const clang_function *function)
{
    ASTContext &ast = *unit->ast;
    llvm::SmallVector<QualType, 8> types;
    for (size_t i = 0; i < function->parameter_count; i++)
        types.push_back(from_c(function->parameters[i]));
    FunctionProtoType::ExtProtoInfo prototype(ast.getTargetInfo().getDefaultCallingConv());
    prototype.Variadic = function->is_printf;

    FunctionDecl *decl = FunctionDecl::Create(
        ast, ast.getTranslationUnitDecl(), {}, {}, &ast.Idents.get(function->name),
        ast.getFunctionType(from_c(function->result), types, prototype), nullptr, SC_Extern);
    llvm::SmallVector<ParmVarDecl *, 8> parameters;
    for (const QualType type : types) {
        ParmVarDecl *parameter =
            ParmVarDecl::Create(ast, decl, {}, {}, nullptr, type, nullptr, SC_None, nullptr);
        parameter->setScopeInfo(0, static_cast<unsigned>(parameters.size()));
        parameters.push_back(parameter);
    }
    decl->setParams(parameters);
    add_attributes(ast, *decl, *function);
    unit->tags[decl] = function->tag;
    return to_c(decl);
}
