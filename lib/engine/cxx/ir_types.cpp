// Forwards to LLVM's value mapper, to change types throughout a module.
#include "cxx/ir_edit.h"

#include <llvm-c/Core.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

using namespace llvm;

namespace
{

const auto FLAGS = static_cast<RemapFlags>(RF_IgnoreMissingLocals + RF_NoModuleLevelChanges);

struct TypeMap final : ValueMapTypeRemapper {
    ir_type_map map = nullptr;
    void *context = nullptr;

    Type *remapType(Type *type) override
    {
        return unwrap(map(context, wrap(type)));
    }
};

// A constant address depends on the old type, so it becomes an offset in bytes. The caller cannot
// do that beforehand: with typed pointers, LLVM folds such an offset back into an element pointer.
struct ConstantAddresses final : ValueMaterializer {
    ValueToValueMapTy &values;
    TypeMap &types;
    const DataLayout &layout;

    ConstantAddresses(ValueToValueMapTy &known, TypeMap &map, const DataLayout &sizes)
        : values(known), types(map), layout(sizes)
    {
    }

    Value *materialize(Value *value) override
    {
        auto *element = isa<ConstantExpr>(value) ? dyn_cast<GEPOperator>(value) : nullptr;
        if (!element)
            return nullptr;
        Type *source = element->getSourceElementType();
        const unsigned space = element->getPointerAddressSpace();
        APInt offset(layout.getIndexSizeInBits(space), 0);
        if (types.remapType(source) == source || !element->accumulateConstantOffset(layout, offset))
            return nullptr;
        Type *byte = Type::getInt8Ty(value->getContext());
        Type *byte_pointer = unwrap(LLVMPointerType(wrap(byte), space));
        auto *address =
            cast<Constant>(MapValue(element->getPointerOperand(), values, FLAGS, &types, this));
        if (!offset.isZero())
            address = ConstantExpr::getGetElementPtr(
                byte, ConstantExpr::getPointerCast(address, byte_pointer),
                ConstantInt::get(value->getContext(), offset));
        return ConstantExpr::getPointerCast(address, types.remapType(value->getType()));
    }
};

void remap_attributes(Function &function, TypeMap &types)
{
    LLVMContext &context = function.getContext();
    AttributeList attributes = function.getAttributes();
    for (const unsigned index : attributes.indexes())
        for (const Attribute::AttrKind kind : {Attribute::ByVal, Attribute::StructRet})
            if (Type *type = attributes.getAttributeAtIndex(index, kind).getValueAsType())
                attributes = attributes.replaceAttributeTypeAtIndex(context, index, kind,
                                                                    types.remapType(type));
    function.setAttributes(attributes);
}

// The type of a function or variable is fixed, so a new one takes over from it.
Function *succeed(Function &old, TypeMap &types, ValueToValueMapTy &values)
{
    auto *type = cast<FunctionType>(types.remapType(old.getFunctionType()));
    Function *function =
        Function::Create(type, old.getLinkage(), old.getAddressSpace(), "", old.getParent());
    function->copyAttributesFrom(&old);
    function->copyMetadata(&old, 0);
    remap_attributes(*function, types);
    for (BasicBlock &block : make_early_inc_range(old)) {
        block.removeFromParent();
        block.insertInto(function);
    }
    for (Argument &argument : old.args())
        values[&argument] = function->getArg(argument.getArgNo());
    return function;
}

GlobalVariable *succeed(GlobalVariable &old, TypeMap &types)
{
    auto *variable = new GlobalVariable(*old.getParent(), types.remapType(old.getValueType()),
                                        old.isConstant(), old.getLinkage(), nullptr, "", nullptr,
                                        old.getThreadLocalMode(), old.getAddressSpace());
    variable->copyAttributesFrom(&old);
    return variable;
}

} // namespace

void ir_replace_types(LLVMModuleRef module, ir_type_map map, void *context)
{
    TypeMap types;
    types.map = map;
    types.context = context;
    SmallVector<GlobalObject *, 0> originals;
    for (GlobalObject &global : unwrap(module)->global_objects())
        originals.push_back(&global);

    ValueToValueMapTy values;
    for (GlobalObject *old : originals) {
        auto *function = dyn_cast<Function>(old);
        values[old] = function ? static_cast<Value *>(succeed(*function, types, values))
                               : succeed(cast<GlobalVariable>(*old), types);
        // takeName would not notice the name of an intrinsic.
        const std::string name = old->getName().str();
        old->setName("");
        values[old]->setName(name);
    }
    ConstantAddresses addresses(values, types, unwrap(module)->getDataLayout());
    ValueMapper mapper(values, FLAGS, &types, &addresses);
    for (GlobalObject *old : originals) {
        auto *variable = dyn_cast<GlobalVariable>(old);
        if (!variable) {
            mapper.remapFunction(cast<Function>(*values[old]));
        } else if (variable->hasInitializer()) {
            cast<GlobalVariable>(*values[old])
                .setInitializer(mapper.mapConstant(*variable->getInitializer()));
            variable->setInitializer(nullptr);
        }
    }
    for (GlobalObject *old : originals)
        ir_erase_global(wrap(old));
}
