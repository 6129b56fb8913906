/* Writes the instruction that a call of a stand-in stands for; see `recipe`. */
#include "translate/completion.h"

#include "support/text.h"

enum {
    FIRST_ARGUMENT = 4,   /* of an OpFunctionCall */
    IMAGE_WRITE_MASK = 3, /* after the image, the coordinate and the texel */
    MOST_OPERANDS = 16
};

typedef struct operands {
    uint32_t words[MOST_OPERANDS];
    size_t count;
} operands;

static const uint32_t *lane_of(const completion *self, const uint32_t *type)
{
    return spirv_is(type, SpvOpTypeVector) ? spirv_definition(&self->edit.module, type[2]) : type;
}

static uint32_t widen(completion *self, uint32_t value, const uint32_t *result_type)
{
    const uint32_t *type = spirv_type_of(&self->edit.module, value);
    if (!spirv_is(result_type, SpvOpTypeVector) || spirv_is(type, SpvOpTypeVector))
        return value;
    const uint32_t lanes = result_type[3];
    const uint32_t vector_type = type[1] == result_type[2]
                                     ? result_type[1]
                                     : declare_type(self, SpvOpTypeVector, type[1], lanes);
    const uint32_t vector = spirv_edit_new_id(&self->edit);
    buffer *out = SECTION(self, FUNCTIONS);
    const size_t start = spirv_begin(out, SpvOpCompositeConstruct);
    spirv_write_word(out, vector_type);
    spirv_write_word(out, vector);
    for (uint32_t i = 0; i < lanes; i++)
        spirv_write_word(out, value);
    spirv_end(out, start);
    return vector;
}

static uint32_t point_to(completion *self, uint32_t pointer, uint32_t pointee)
{
    pointer = in_named_space(self, pointer);
    const uint32_t *type = spirv_type_of(&self->edit.module, pointer);
    if (type[3] == pointee)
        return pointer;
    const uint32_t cast_type = declare_type(self, SpvOpTypePointer, type[2], pointee);
    const uint32_t cast = spirv_edit_new_id(&self->edit);
    SPIRV_WRITE(SECTION(self, FUNCTIONS), SpvOpBitcast, cast_type, cast, pointer);
    return cast;
}

static uint32_t pointee_for(completion *self, recipe_step step, const uint32_t *call)
{
    if (step == USE_HALF_POINTER) {
        need_capability(self, SpvCapabilityFloat16Buffer);
        return declare_type(self, SpvOpTypeFloat, 16, 0);
    }
    const uint32_t value = call[step == USE_RESULT_POINTER ? 2 : FIRST_ARGUMENT];
    return lane_of(self, spirv_type_of(&self->edit.module, value))[1];
}

static uint32_t sample(completion *self, uint32_t image, uint32_t sampler)
{
    const uint32_t type =
        declare_type(self, SpvOpTypeSampledImage, spirv_type_of(&self->edit.module, image)[1], 0);
    const uint32_t sampled = spirv_edit_new_id(&self->edit);
    SPIRV_WRITE(SECTION(self, FUNCTIONS), SpvOpSampledImage, type, sampled, image, sampler);
    return sampled;
}

static void add(operands *list, uint32_t word)
{
    list->words[list->count++] = word;
}

static void add_operand(completion *self, operands *list, const uint32_t *call,
                        recipe_operand operand)
{
    const uint32_t *args = call + FIRST_ARGUMENT;
    const uint32_t value = operand.value;
    switch (operand.step) {
    case USE_NOTHING:
        break;
    case USE_ARGUMENT:
        add(list, args[value]);
        break;
    case USE_ALL_ARGUMENTS:
        for (const uint32_t *arg = args; arg < spirv_next(call); arg++)
            add(list, widen(self, *arg, spirv_definition(&self->edit.module, call[1])));
        break;
    case USE_RESULT_POINTER:
    case USE_DATA_POINTER:
    case USE_HALF_POINTER:
        add(list, point_to(self, args[value], pointee_for(self, operand.step, call)));
        break;
    case USE_SAMPLED_IMAGE:
        add(list, sample(self, args[value], args[value + 1]));
        break;
    case USE_LITERAL:
        add(list, value);
        break;
    case USE_INT_CONSTANT:
        add(list, spirv_edit_constant(&self->edit, declare_type(self, SpvOpTypeInt, 32, 0), value));
        break;
    case USE_FLOAT_CONSTANT:
        add(list,
            spirv_edit_constant(&self->edit, declare_type(self, SpvOpTypeFloat, 32, 0), value));
        break;
    case USE_OPENCL_STD:
        add(list, self->opencl_set);
        add(list, value);
        break;
    }
}

/* The translator saw only a call, so it declared nothing for the instruction. */
static void note_capabilities(completion *self, const uint32_t *call, const recipe *instruction)
{
    const SpvOp op = instruction->op;
    if (op >= SpvOpGroupNonUniformBroadcast && op <= SpvOpGroupNonUniformBallotFindMSB)
        need_capability(self, SpvCapabilityGroupNonUniformBallot);
    if (op == SpvOpGroupNonUniformShuffle)
        need_capability(self, SpvCapabilityGroupNonUniformShuffle);
    if (op == SpvOpImageWrite &&
        instruction->operands[IMAGE_WRITE_MASK].value & SpvImageOperandsLodMask)
        need_capability(self, SpvCapabilityImageMipmap);
    if (op == SpvOpSubgroupImageBlockReadINTEL || op == SpvOpSubgroupImageBlockWriteINTEL) {
        need_capability(self, SpvCapabilitySubgroupImageBlockIOINTEL);
        need_extension(self, "SPV_INTEL_subgroups");
    }
    if (op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor &&
        spirv_type_of(&self->edit.module, call[op == SpvOpAtomicStore ? FIRST_ARGUMENT : 2])[2] ==
            64)
        need_capability(self, SpvCapabilityInt64Atomics);
}

/* All calls for one constant are of one stand-in, so the constant can have its id. */
static void write_spec_constant(completion *self, const uint32_t *call, const recipe *instruction)
{
    const uint32_t *type = spirv_definition(&self->edit.module, call[1]);
    const uint32_t id = call[3];
    const uint32_t spec_id = instruction->operands[0].value;
    const uint32_t low = instruction->operands[1].value;
    const uint32_t high = instruction->operands[2].value;
    SPIRV_WRITE(SECTION(self, FUNCTIONS), SpvOpCopyObject, call[1], call[2], id);
    if (self->ids[id].is_written)
        return;
    self->ids[id].is_written = true;
    SPIRV_WRITE(SECTION(self, DECORATIONS), SpvOpDecorate, id, SpvDecorationSpecId, spec_id);
    buffer *out = SECTION(self, GLOBALS);
    if (spirv_is(type, SpvOpTypeBool))
        SPIRV_WRITE(out, low ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, call[1], id);
    else if (type[2] == 64)
        SPIRV_WRITE(out, SpvOpSpecConstant, call[1], id, low, high);
    else
        SPIRV_WRITE(out, SpvOpSpecConstant, call[1], id, low);
}

void write_stand_in(completion *self, const uint32_t *call, const recipe *instruction)
{
    const SpvOp op = instruction->op;
    const bool has_result = spirv_result_index(&(uint32_t){op}) != 0;
    self->ids[call[2]].is_dropped = !has_result;
    if (op == SpvOpLoopMerge)
        return;
    if (op == SpvOpSpecConstant) {
        write_spec_constant(self, call, instruction);
        return;
    }
    operands list = {{call[1], call[2]}, has_result ? 2 : 0};
    for (size_t i = 0; i < COUNT_OF(instruction->operands) && instruction->operands[i].step; i++)
        add_operand(self, &list, call, instruction->operands[i]);
    spirv_write(op == SpvOpConstantNull ? SECTION(self, GLOBALS) : SECTION(self, FUNCTIONS), op,
                list.words, list.count);
    note_capabilities(self, call, instruction);
}
