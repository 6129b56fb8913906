/* Gives a meaning to the undefined functions that neither a built-in nor another object serves. */
#include "lower/builtins.h"

#include <string.h>

/* SPIR-V cannot stop a work-item, so a trap returns from its function. As `unreachable`, it would
 * let the driver drop the test that guards it. */
static void lower_traps(lowering *self, LLVMValueRef trap)
{
    while (LLVMGetFirstUse(trap)) {
        LLVMValueRef call = LLVMGetUser(LLVMGetFirstUse(trap));
        LLVMBasicBlockRef block = LLVMGetInstructionParent(call);
        LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function_of(call)));
        ir_cut_block(call);
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
        build_before(self, end);
        build_return(self,
                     LLVMGetTypeKind(result) == LLVMVoidTypeKind ? NULL : LLVMConstNull(result));
        replace(end, NULL);
    }
}

/* The source may mean the built-in, or a function of another object. So an object calls a weak
 * definition, which calls the built-in. */
static void lower_redeclared_builtin(lowering *self, LLVMValueRef function, const char *served_by)
{
    LLVMValueRef wrapper = NULL;
    if (self->target->is_object) {
        wrapper = add_wrapper(self, function);
        LLVMValueRef own_call = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(wrapper));
        LLVMReplaceAllUsesWith(function, wrapper);
        LLVMSetOperand(own_call, LLVMGetNumArgOperands(own_call), function);
        LLVMSetLinkage(wrapper, LLVMLinkOnceODRLinkage);
        const size_t name = symbols_keep(self->symbols, name_of(function));
        hide_name(self, wrapper, &(symbol){.kind = SYMBOL_WEAK, .name = name});
    }
    LLVMValueRef known = LLVMGetNamedFunction(self->module, served_by);
    if (known && known != function)
        LLVMReplaceAllUsesWith(function, known);
    else
        LLVMSetValueName2(function, served_by, strlen(served_by));
}

void lower_declarations(lowering *self)
{
    const lowering_target *target = self->target;
    EACH_FUNCTION (function, self->module) {
        if (!LLVMIsDeclaration(function) || gives_spec_constant(function))
            continue;
        const char *name = name_of(function);
        const char *served_by = target->redeclared_builtin(target->context, name);
        if (served_by)
            lower_redeclared_builtin(self, function, served_by);
        else if (strcmp(name, "llvm.trap") == 0 && target->is_builtin(target->context, name))
            lower_traps(self, function);
        else if (name[0] != '_' && target->is_implicit(target->context, name))
            lower_c_math_function(self, function);
    }
}
