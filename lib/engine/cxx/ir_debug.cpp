// Forwards to LLVM's debug metadata.
#include "cxx/ir_debug.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace
{

// An MDString keeps a NUL after its text.
const char *text_of(StringRef text)
{
    return text.empty() ? "" : text.data();
}

void set_elements(debug_node &out, Metadata *list)
{
    out.elements = wrap(list);
    out.element_count = list ? cast<MDNode>(list)->getNumOperands() : 0;
}

void read_type(debug_node &out, const DIType &type)
{
    out.line = type.getLine();
    out.flags = static_cast<LLVMDIFlags>(type.getFlags());
    out.bits = type.getSizeInBits();
    out.offset_bits = type.getOffsetInBits();
    if (const auto *basic = dyn_cast<DIBasicType>(&type)) {
        out.encoding = basic->getEncoding();
    } else if (const auto *derived = dyn_cast<DIDerivedType>(&type)) {
        out.type = wrap(derived->getBaseType());
        out.address_space = derived->getDWARFAddressSpace().value_or(0);
    } else if (const auto *composite = dyn_cast<DICompositeType>(&type)) {
        out.type = wrap(composite->getBaseType());
        set_elements(out, composite->getRawElements());
    } else if (const auto *signature = dyn_cast<DISubroutineType>(&type)) {
        set_elements(out, signature->getRawTypeArray());
    }
}

void read_scope(debug_node &out, const DIScope &scope)
{
    out.name = text_of(scope.getName());
    out.file = text_of(scope.getFilename());
    out.scope = wrap(scope.getScope());
    if (const auto *type = dyn_cast<DIType>(&scope)) {
        read_type(out, *type);
    } else if (const auto *function = dyn_cast<DISubprogram>(&scope)) {
        out.line = function->getLine();
        out.body_line = function->getScopeLine();
        out.type = wrap(function->getType());
        out.flags = static_cast<LLVMDIFlags>(function->getFlags());
        out.is_static = function->isLocalToUnit();
    } else if (const auto *block = dyn_cast<DILexicalBlock>(&scope)) {
        out.line = block->getLine();
        out.column = block->getColumn();
    } else if (const auto *unit = dyn_cast<DICompileUnit>(&scope)) {
        out.has_only_lines = unit->getEmissionKind() != DICompileUnit::FullDebug;
    }
}

void read_variable(debug_node &out, const DIVariable &variable)
{
    out.name = text_of(variable.getName());
    out.file = text_of(variable.getFilename());
    out.line = variable.getLine();
    out.scope = wrap(variable.getScope());
    out.type = wrap(variable.getType());
    if (const auto *local = dyn_cast<DILocalVariable>(&variable)) {
        out.parameter = local->getArg();
        out.flags = static_cast<LLVMDIFlags>(local->getFlags());
    } else if (const auto *global = dyn_cast<DIGlobalVariable>(&variable)) {
        out.is_static = global->isLocalToUnit();
    }
}

// From LLVM 19 on, a declaration may be a record beside the code instead of a call in it.
template <typename Declaration> void append(buffer *declarations, const Declaration &found)
{
    const debug_declaration taken = {wrap(found.getVariableLocationOp(0)),
                                     wrap(found.getVariable()), wrap(found.getExpression())};
    buffer_append(declarations, &taken, sizeof taken);
}

} // namespace

debug_node ir_debug_node(LLVMMetadataRef node)
{
    debug_node out = {};
    out.name = out.file = "";
    const Metadata *read = unwrap(node);
    if (const auto *tagged = dyn_cast<DINode>(read))
        out.tag = tagged->getTag();
    if (const auto *location = dyn_cast<DILocation>(read)) {
        out.file = text_of(location->getFilename());
        out.line = location->getLine();
        out.column = location->getColumn();
        out.scope = wrap(location->getScope());
    } else if (const auto *scope = dyn_cast<DIScope>(read)) {
        read_scope(out, *scope);
    } else if (const auto *variable = dyn_cast<DIVariable>(read)) {
        read_variable(out, *variable);
    } else if (const auto *enumerator = dyn_cast<DIEnumerator>(read)) {
        const APInt &value = enumerator->getValue();
        out.name = text_of(enumerator->getName());
        out.value = (enumerator->isUnsigned() ? value.zextOrTrunc(64) : value.sextOrTrunc(64))
                        .getSExtValue();
    } else if (const auto *dimension = dyn_cast<DISubrange>(read)) {
        const auto *length =
            mdconst::dyn_extract_or_null<ConstantInt>(dimension->getRawCountNode());
        out.value = length ? length->getSExtValue() : -1;
    } else if (const auto *expression = dyn_cast<DIExpression>(read)) {
        out.operations = expression->getElements().data();
        out.operation_words = expression->getNumElements();
    }
    return out;
}

LLVMMetadataRef ir_debug_element(const debug_node *node, unsigned index)
{
    return wrap(unwrap<MDNode>(node->elements)->getOperand(index).get());
}

LLVMMetadataRef ir_debug_unit(LLVMModuleRef module)
{
    const auto units = unwrap(module)->debug_compile_units();
    return units.empty() ? nullptr : wrap(*units.begin());
}

LLVMMetadataRef ir_debug_variable(LLVMValueRef global)
{
    SmallVector<DIGlobalVariableExpression *, 1> found;
    unwrap<GlobalVariable>(global)->getDebugInfo(found);
    return found.empty() ? nullptr : wrap(found.front()->getVariable());
}

void ir_take_declarations(LLVMValueRef function, buffer *declarations)
{
    for (Instruction &instruction :
         make_early_inc_range(instructions(unwrap<Function>(function)))) {
#if LLVM_VERSION_MAJOR >= 19
        for (DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange()))
            if (record.isDbgDeclare())
                append(declarations, record);
        instruction.dropDbgRecords();
#endif
        if (const auto *call = dyn_cast<DbgDeclareInst>(&instruction))
            append(declarations, *call);
        if (isa<DbgInfoIntrinsic>(instruction))
            instruction.eraseFromParent();
    }
}
