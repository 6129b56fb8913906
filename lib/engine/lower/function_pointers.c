/* Function pointers, for devices with SPV_INTEL_function_pointers. */
#include "lower/lowering.h"

#include <llvm-c/Target.h>
#include <string.h>

/* The translator finds the kernel of a block in the call that enqueues it. */
static bool holds_address(LLVMValueRef value)
{
    while (LLVMIsAConstantExpr(value))
        value = LLVMGetOperand(value, 0);
    return LLVMIsAFunction(value) && !is_block_kernel(value);
}

static LLVMValueRef insert(const lowering *self, LLVMValueRef instruction)
{
    LLVMInsertIntoBuilder(self->builder, instruction);
    return instruction;
}

/* The translator takes a function for its address only in some operands, and takes every constant
 * callee for a function. So instructions get each address as a value, by way of an integer. */
static LLVMValueRef build_address(lowering *self, LLVMValueRef constant)
{
    if (LLVMIsAConstantExpr(constant)) {
        LLVMValueRef instruction = ir_expression_as_instruction(constant);
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++)
            if (holds_address(LLVMGetOperand(instruction, i)))
                LLVMSetOperand(instruction, i, build_address(self, LLVMGetOperand(instruction, i)));
        return insert(self, instruction);
    }
    LLVMTypeRef size_type =
        LLVMIntPtrTypeInContext(self->context, LLVMGetModuleDataLayout(self->module));
    LLVMValueRef bits = LLVMConstPtrToInt(constant, size_type);
    bits = LLVMIsAConstantExpr(bits) ? insert(self, ir_expression_as_instruction(bits))
                                     : build_copy(self, bits, size_type);
    return LLVMBuildIntToPtr(self->builder, bits, LLVMTypeOf(constant), "");
}

bool is_direct_call(LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    return LLVMIsAFunction(callee) &&
           LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(callee);
}

static bool needs_value(LLVMValueRef instruction, unsigned index)
{
    LLVMValueRef operand = LLVMGetOperand(instruction, index);
    if (LLVMIsACallInst(instruction) && index == LLVMGetNumArgOperands(instruction))
        return LLVMIsAConstant(operand) && !is_direct_call(instruction);
    return holds_address(operand);
}

void lower_function_addresses(lowering *self, LLVMValueRef function)
{
    if (!self->allows_function_pointers)
        return;
    EACH_INSTRUCTION (instruction, function) {
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++) {
            if (!needs_value(instruction, i))
                continue;
            if (LLVMIsAPHINode(instruction))
                build_at_start(self, function);
            else
                build_before(self, instruction);
            LLVMSetOperand(instruction, i, build_address(self, LLVMGetOperand(instruction, i)));
        }
    }
}

static const char *const passing_attributes[] = {"byval", "sret", "signext", "zeroext"};

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static bool has_passing_attributes(LLVMValueRef function)
{
    for (unsigned index = 1; index <= LLVMCountParams(function); index++)
        for (size_t i = 0; i < COUNT_OF(passing_attributes); i++)
            if (LLVMGetEnumAttributeAtIndex(function, index, attribute_kind(passing_attributes[i])))
                return true;
    return false;
}

static bool is_callee(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    return LLVMIsACallInst(user) && use == LLVMGetOperandUse(user, LLVMGetNumArgOperands(user));
}

static bool is_address_taken(LLVMValueRef function)
{
    EACH_USE (use, function) {
        if (!is_callee(use))
            return true;
    }
    return false;
}

static void give_plain_address(lowering *self, LLVMValueRef function)
{
    LLVMValueRef wrapper = add_wrapper(self, function);
    LLVMSetLinkage(wrapper, LLVMInternalLinkage);
    for (unsigned index = 1; index <= LLVMCountParams(wrapper); index++)
        for (size_t i = 0; i < COUNT_OF(passing_attributes); i++)
            LLVMRemoveEnumAttributeAtIndex(wrapper, index, attribute_kind(passing_attributes[i]));
    LLVMReplaceAllUsesWith(function, wrapper);
    EACH_USE (use, wrapper) {
        if (is_callee(use))
            LLVMSetOperand(LLVMGetUser(use), LLVMGetNumArgOperands(LLVMGetUser(use)), function);
    }
}

/* A call through a pointer cannot say that an argument is copied or extended. A function that
 * counts on that is therefore reached through a wrapper that does not. */
void wrap_indirect_callees(lowering *self)
{
    if (!self->allows_function_pointers)
        return;
    EACH_FUNCTION (function, self->module) {
        if (is_address_taken(function) && !is_block_kernel(function) &&
            has_passing_attributes(function) && !strstr(name_of(function), "_block_invoke") &&
            !LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
            give_plain_address(self, function);
    }
}
