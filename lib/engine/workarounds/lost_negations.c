/* Intel's CPU runtime 2026.2 takes the result of a negation to be the same in all work-items, and
 * keeps only one of them across a barrier (test/cases/launch/negation_across_barrier.cl).
 *
 * Its optimiser moves negations about, and makes them of products with -1 and of flipped sign
 * bits. It leaves copysign(x, -x) alone, and sees that it depends on x. */
#include "workarounds/pass.h"

#include <spirv/unified1/OpenCL.std.h>

/* Of a function: it reaches a barrier, or else something that does reaches it. */
enum {
    MEETS_BARRIER = 1
};

/* Collectives and copies are made of barriers. */
static bool is_barrier(const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    return op == SpvOpControlBarrier || (op >= SpvOpGroupAsyncCopy && op <= SpvOpGroupSMax) ||
           (op >= SpvOpGroupReserveReadPipePackets && op <= SpvOpGroupCommitWritePipe) ||
           (op >= SpvOpGroupIMulKHR && op <= SpvOpGroupLogicalXorKHR);
}

static bool may_negate(const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    return op == SpvOpFNegate || op == SpvOpFSub || op == SpvOpFMul || op == SpvOpFDiv;
}

bool may_have_lost_negations(const spirv_module *outline, device_driver driver)
{
    (void)driver;
    bool has_barrier = false;
    bool has_arithmetic = false;
    SPIRV_EACH (instruction, outline) {
        has_barrier |= is_barrier(instruction);
        has_arithmetic |= may_negate(instruction);
        if (has_barrier && has_arithmetic)
            return true;
    }
    return false;
}

typedef enum special_number {
    OTHER_NUMBER,
    ZERO, /* of either sign */
    MINUS_ONE
} special_number;

static special_number classify_scalar(const spirv_module *module, const uint32_t *constant)
{
    if (spirv_is(constant, SpvOpConstantNull))
        return ZERO;
    if (!spirv_is(constant, SpvOpConstant))
        return OTHER_NUMBER;
    const uint32_t width = spirv_word(spirv_definition(module, constant[1]), 2);
    const uint64_t bits = (uint64_t)spirv_word(constant, 4) << 32 | spirv_word(constant, 3);
    const uint64_t minus_one = width == 16 ? 0xBC00 : width == 32 ? 0xBF800000 : 0xBFF0000000000000;
    if (bits == minus_one)
        return MINUS_ONE;
    return bits == 0 || bits == UINT64_C(1) << (width - 1) % 64 ? ZERO : OTHER_NUMBER;
}

/* Whether `id` is that number, or a vector of it. */
static bool is_number(const spirv_module *module, uint32_t id, special_number number)
{
    const uint32_t *constant = spirv_definition(module, id);
    if (!spirv_is(constant, SpvOpConstantComposite))
        return classify_scalar(module, constant) == number;
    for (uint32_t at = 3; at < spirv_length(constant); at++)
        if (classify_scalar(module, spirv_definition(module, constant[at])) != number)
            return false;
    return true;
}

/* The value whose magnitude the instruction keeps while it may change the sign; or 0. */
static uint32_t negated_by(const spirv_module *module, const uint32_t *instruction)
{
    switch (spirv_op(instruction)) {
    case SpvOpFNegate:
        return instruction[3];
    case SpvOpFSub:
        return is_number(module, instruction[3], ZERO) ? instruction[4] : 0;
    case SpvOpFMul:
        if (is_number(module, instruction[3], MINUS_ONE))
            return instruction[4];
        return is_number(module, instruction[4], MINUS_ONE) ? instruction[3] : 0;
    case SpvOpFDiv:
        return is_number(module, instruction[4], MINUS_ONE) ? instruction[3] : 0;
    default:
        return 0;
    }
}

static void write_negation(spirv_editor *edit, const uint32_t *instruction, uint32_t operand)
{
    const uint32_t sign = spirv_edit_new_id(edit);
    buffer *out = spirv_edit_replace(edit, instruction);
    uint32_t *original = spirv_write_copy(out, instruction);
    if (original)
        original[2] = sign;
    SPIRV_WRITE(out, SpvOpExtInst, instruction[1], instruction[2],
                spirv_edit_instruction_set(edit, "OpenCL.std"), OpenCLstd_Copysign, operand, sign);
}

void protect_negations(pass *self)
{
    const spirv_module *module = &self->edit.module;
    uint32_t function = 0;
    SPIRV_EACH_BETWEEN (instruction, module->functions, module->end) {
        if (spirv_is(instruction, SpvOpFunction))
            function = instruction[2];
        if (is_barrier(instruction))
            self->graph.facts[function] = MEETS_BARRIER;
    }
    spirv_graph_spread_up(&self->graph, MEETS_BARRIER);
    spirv_graph_spread_down(&self->graph, MEETS_BARRIER);
    SPIRV_EACH_BETWEEN (instruction, module->functions, module->end) {
        if (spirv_is(instruction, SpvOpFunction))
            function = instruction[2];
        const uint32_t operand = self->graph.facts[function] ? negated_by(module, instruction) : 0;
        if (operand)
            write_negation(&self->edit, instruction, operand);
    }
}
