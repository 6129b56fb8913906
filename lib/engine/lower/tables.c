/* The translator takes microseconds for each constant, and longer the more there are. So it sees
 * zeros in place of a table of numbers, and the completion writes the numbers. */
#include "lower/lowering.h"

enum {
    LEAST_TABLE_BYTES = 64
};

/* False if the constant holds anything but runs of numbers. */
static bool append_numbers(LLVMValueRef constant, buffer *bytes)
{
    size_t size = 0;
    const char *numbers = ir_numbers(constant, &size);
    if (numbers) {
        buffer_append(bytes, numbers, size);
        return true;
    }
    if (!LLVMIsAConstantArray(constant) && !LLVMIsAConstantStruct(constant))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
        if (!append_numbers(LLVMGetOperand(constant, (unsigned)i), bytes))
            return false;
    return true;
}

void hide_tables(lowering *self)
{
    buffer *kept = &self->symbols->text;
    EACH_VARIABLE (variable, self->module) {
        const char *name = name_of(variable);
        const size_t start = kept->size;
        if (!LLVMIsDeclaration(variable) && *name &&
            append_numbers(LLVMGetInitializer(variable), kept) &&
            kept->size - start >= LEAST_TABLE_BYTES && start < UINT32_MAX) {
            symbols_add_table(self->symbols, name, (uint32_t)start);
            LLVMSetInitializer(variable, LLVMConstNull(LLVMGlobalGetValueType(variable)));
        } else {
            buffer_truncate(kept, start);
        }
    }
}
