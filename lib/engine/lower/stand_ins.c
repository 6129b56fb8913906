/* A stand-in carries a SPIR-V instruction through the translator as a plain call. That reaches
 * instructions which IR cannot express, means the same to every translator, and takes a quarter of
 * the time that the translator spends on a built-in. */
#include "lower/lowering.h"

enum {
    MOST_STAND_IN_ARGS = 5
};

void hide_name(lowering *self, LLVMValueRef function, const symbol *meaning)
{
    char alias[SYMBOL_ALIAS_BYTES];
    const size_t length = symbols_add(self->symbols, meaning, alias);
    LLVMSetValueName2(function, alias, length);
    *ir_map_slot(self->hidden, function) = true;
}

bool is_hidden(const lowering *self, LLVMValueRef function)
{
    return *ir_map_slot(self->hidden, function) != 0;
}

void make_stand_in(lowering *self, LLVMValueRef function, recipe instruction)
{
    hide_name(self, function, &(symbol){.kind = SYMBOL_STAND_IN, .stand_in = instruction});
}

LLVMValueRef build_stand_in(lowering *self, recipe instruction, LLVMTypeRef result,
                            LLVMValueRef *args, unsigned count)
{
    LLVMTypeRef parameters[MOST_STAND_IN_ARGS];
    for (unsigned i = 0; i < count; i++)
        parameters[i] = LLVMTypeOf(args[i]);
    const struct {
        LLVMTypeRef type;
        recipe instruction;
    } key = {LLVMFunctionType(result, parameters, count, false), instruction};
    uint32_t *number = spirv_table_slot(&self->stand_in_numbers, &key, sizeof key);
    if (*number && !self->stand_in_numbers.failed)
        return build_call(self, BUFFER_ITEMS(&self->stand_ins, LLVMValueRef)[*number - 1], args,
                          count);
    LLVMValueRef function = LLVMAddFunction(self->module, "", key.type);
    LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    make_stand_in(self, function, instruction);
    BUFFER_PUSH(&self->stand_ins, LLVMValueRef, function);
    *number = self->stand_ins.failed ? 0 : (uint32_t)BUFFER_COUNT(&self->stand_ins, LLVMValueRef);
    return build_call(self, function, args, count);
}

LLVMValueRef build_copy(lowering *self, LLVMValueRef value, LLVMTypeRef type)
{
    return build_stand_in(self, plain_recipe(SpvOpCopyObject, 1), type, &value, 1);
}

recipe extended_recipe(uint32_t instruction)
{
    return (recipe){SpvOpExtInst,
                    .operands = {{USE_OPENCL_STD, instruction}, {USE_ALL_ARGUMENTS, 0}}};
}

recipe plain_recipe(SpvOp op, uint32_t count)
{
    recipe instruction = {.op = op};
    for (uint32_t i = 0; i < count; i++)
        instruction.operands[i] = (recipe_operand){USE_ARGUMENT, i};
    return instruction;
}

void recipe_append(recipe *instruction, recipe_step step, uint32_t value)
{
    recipe_operand *end = instruction->operands;
    while (end->step != USE_NOTHING)
        end++;
    *end = (recipe_operand){step, value};
}
