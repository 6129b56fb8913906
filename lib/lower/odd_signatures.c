/* Inlines the functions that take or give odd integers, so that no signature has to be split.
 * Callees go before their callers, which leaves recursive functions for the check to refuse. */
#include "lower/lowering.h"

static bool has_odd_signature(LLVMValueRef function)
{
    if (!LLVMIsAFunction(function) || LLVMIsDeclaration(function))
        return false;
    for (LLVMValueRef at = LLVMGetFirstParam(function); at; at = LLVMGetNextParam(at))
        if (is_odd_integer(LLVMTypeOf(at)))
            return true;
    return is_odd_integer(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
}

static bool calls_odd_function(LLVMValueRef function)
{
    EACH_INSTRUCTION (instruction, function) {
        if (LLVMIsACallInst(instruction) && has_odd_signature(LLVMGetCalledValue(instruction)))
            return true;
    }
    return false;
}

static bool inline_calls_of(LLVMValueRef function)
{
    bool inlined = false;
    EACH_USE (use, function) {
        LLVMValueRef call = LLVMGetUser(use);
        if (LLVMIsACallInst(call) && LLVMGetCalledValue(call) == function)
            inlined = ir_inline(call) || inlined;
    }
    return inlined;
}

void inline_odd_functions(LLVMModuleRef module)
{
    for (bool inlined = true; inlined;) {
        inlined = false;
        EACH_FUNCTION (function, module) {
            if (has_odd_signature(function) && !calls_odd_function(function))
                inlined = inline_calls_of(function) || inlined;
        }
    }
}
