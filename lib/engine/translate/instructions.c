/* Copies one instruction of a function, mended where it must be, and notes what it needs. */
#include "translate/completion.h"

enum {
    IMAGE_IS_MULTISAMPLED = 6 /* a word of OpTypeImage */
};

static bool is_product(const completion *self, uint32_t id)
{
    const uint32_t *definition = spirv_definition(&self->edit.module, id);
    if (spirv_is(definition, SpvOpFNegate))
        definition = spirv_definition(&self->edit.module, definition[3]);
    /* For a debugger's sake, a product may have gone through a variable. */
    const bool keeps_variables =
        self->symbols->debug.has_variables && self->target->options->opt_disable;
    return spirv_is(definition, SpvOpFMul) || (keeps_variables && spirv_is(definition, SpvOpLoad));
}

uint32_t in_named_space(const completion *self, uint32_t pointer)
{
    const uint32_t *cast = spirv_definition(&self->edit.module, pointer);
    return spirv_is(cast, SpvOpPtrCastToGeneric) ? cast[3] : pointer;
}

/* Intel's runtime has atomics on generic pointers only when it is told of OpenCL C 2.0. */
static void mend_atomic(completion *self, uint32_t *pointer)
{
    *pointer = in_named_space(self, *pointer);
    const uint32_t *type = spirv_type_of(&self->edit.module, *pointer);
    const uint32_t *value = spirv_definition(&self->edit.module, spirv_word(type, 3));
    if (spirv_is(value, SpvOpTypeInt) && value[2] == 64)
        need_capability(self, SpvCapabilityInt64Atomics);
}

static void write_mended(completion *self, const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    /* The translator asks for a level's size even of a multisampled image, which has no levels. */
    if (op == SpvOpImageQuerySizeLod &&
        spirv_word(spirv_type_of(&self->edit.module, instruction[3]), IMAGE_IS_MULTISAMPLED)) {
        spirv_write(SECTION(self, FUNCTIONS), SpvOpImageQuerySize, instruction + 1, 3);
        return;
    }
    uint32_t *copy = spirv_write_copy(SECTION(self, FUNCTIONS), instruction);
    if (!copy)
        return;
    if ((op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor) || op == SpvOpAtomicFlagTestAndSet ||
        op == SpvOpAtomicFlagClear)
        mend_atomic(self, copy + spirv_result_index(copy) + 1);
}

void write_instruction(completion *self, uint32_t function, const uint32_t *instruction)
{
    switch (spirv_op(instruction)) {
    case SpvOpVariable:
        return;
    case SpvOpFAdd:
    case SpvOpFSub:
        /* A driver that inlines can join a sum with a product from anywhere. */
        if (self->target->forbids_contraction || is_product(self, instruction[3]) ||
            is_product(self, instruction[4]))
            self->graph.facts[function] = COULD_FUSE;
        break;
    default:
        break;
    }
    note_half_result(self, instruction);
    const recipe *stand_in = recipe_of(self, instruction);
    if (stand_in)
        write_stand_in(self, instruction, stand_in);
    else
        write_mended(self, instruction);
}
