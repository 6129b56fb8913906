/* PoCL 7.1 crashes on a module with a function that takes or gives an event_t, as in
 * test/cases/launch/event_parameter.cl. Such functions are rare and small, so they are inlined for
 * every device. Callees go first, which leaves recursive functions for the check to refuse. */
#include "lower/lowering.h"

#include <string.h>

static bool is_event(LLVMTypeRef type)
{
    if (!is_handle(type))
        return false;
    char *name = LLVMPrintTypeToString(type);
    const bool matches = strstr(name, "opencl.event_t") || strstr(name, "spirv.Event");
    LLVMDisposeMessage(name);
    return matches;
}

static bool passes_event(LLVMValueRef function)
{
    if (!LLVMIsAFunction(function) || LLVMIsDeclaration(function))
        return false;
    for (LLVMValueRef at = LLVMGetFirstParam(function); at; at = LLVMGetNextParam(at))
        if (is_event(LLVMTypeOf(at)))
            return true;
    return is_event(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
}

static bool calls_with_event(LLVMValueRef function)
{
    EACH_INSTRUCTION (instruction, function) {
        if (LLVMIsACallInst(instruction) && passes_event(LLVMGetCalledValue(instruction)))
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

static bool has_async_copy(LLVMModuleRef module)
{
    EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function) && strstr(name_of(function), "async_work_group_"))
            return true;
    }
    return false;
}

void inline_event_functions(LLVMModuleRef module)
{
    for (bool inlined = has_async_copy(module); inlined;) {
        inlined = false;
        EACH_FUNCTION (function, module) {
            if (passes_event(function) && !calls_with_event(function))
                inlined = inline_calls_of(function) || inlined;
        }
    }
}
