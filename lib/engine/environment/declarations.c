/* The rules for models, instruction sets, numeric types and built-in variables. */
#include "environment/checker.h"

#include "device/debugging.h"
#include "support/text.h"

#include <string.h>

static void check_memory_model(checker *self, const uint32_t *model)
{
    demand(self, self->module.address_bits == device_traits_of(self->device)->address_bits,
           "the addressing model must be physical, and as wide as the device's addresses");
    demand(self, model[2] == SpvMemoryModelOpenCL, "the memory model must be OpenCL");
}

static void check_instruction_set(checker *self, const char *name)
{
    if (strcmp(name, SPIRV_DEBUG_SET) == 0)
        demand_support(self, name,
                       device_takes_debug_information(self->device) ? NULL : DEBUG_EXTENSION);
    else
        demand(self, strcmp(name, "OpenCL.std") == 0 || starts_with(name, "NonSemantic."),
               "an extended instruction set must be OpenCL's own");
}

static bool is_power_of_two_between(uint32_t value, uint32_t least, uint32_t most)
{
    return value >= least && value <= most && !(value & (value - 1));
}

enum {
    SIZE_BITS = 0 /* as wide as an address */
};

static const struct {
    SpvBuiltIn name;
    uint32_t bits, lanes;
    bool is_of_sub_groups;
} built_ins[] = {
    {SpvBuiltInWorkDim, 32, 1, false},
    {SpvBuiltInGlobalSize, SIZE_BITS, 3, false},
    {SpvBuiltInGlobalInvocationId, SIZE_BITS, 3, false},
    {SpvBuiltInWorkgroupSize, SIZE_BITS, 3, false},
    {SpvBuiltInEnqueuedWorkgroupSize, SIZE_BITS, 3, false},
    {SpvBuiltInLocalInvocationId, SIZE_BITS, 3, false},
    {SpvBuiltInNumWorkgroups, SIZE_BITS, 3, false},
    {SpvBuiltInWorkgroupId, SIZE_BITS, 3, false},
    {SpvBuiltInGlobalOffset, SIZE_BITS, 3, false},
    {SpvBuiltInGlobalLinearId, SIZE_BITS, 1, false},
    {SpvBuiltInLocalInvocationIndex, SIZE_BITS, 1, false},
    {SpvBuiltInSubgroupSize, 32, 1, true},
    {SpvBuiltInSubgroupMaxSize, 32, 1, true},
    {SpvBuiltInNumSubgroups, 32, 1, true},
    {SpvBuiltInNumEnqueuedSubgroups, 32, 1, true},
    {SpvBuiltInSubgroupId, 32, 1, true},
    {SpvBuiltInSubgroupLocalInvocationId, 32, 1, true},
    {SpvBuiltInSubgroupEqMask, 32, 4, true},
    {SpvBuiltInSubgroupGeMask, 32, 4, true},
    {SpvBuiltInSubgroupGtMask, 32, 4, true},
    {SpvBuiltInSubgroupLeMask, 32, 4, true},
    {SpvBuiltInSubgroupLtMask, 32, 4, true},
};

static void check_built_in(checker *self, const uint32_t *variable, uint32_t name)
{
    demand(self, variable[3] == SpvStorageClassInput,
           "a built-in variable must be in the Input storage class");
    const uint32_t *pointer = spirv_definition(&self->module, variable[1]);
    const number_type type =
        number_type_of(self, spirv_definition(&self->module, spirv_word(pointer, 3)));
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (built_ins[i].name != name)
            continue;
        const uint32_t bits =
            built_ins[i].bits == SIZE_BITS ? self->module.address_bits : built_ins[i].bits;
        demand(self, is_integer(type, bits, built_ins[i].lanes),
               "a built-in variable has the wrong type");
        if (built_ins[i].is_of_sub_groups)
            demand_sub_groups(self, "a built-in variable");
        return;
    }
    demand(self, false, "a built-in variable is not one of OpenCL's");
}

static void check_variable(checker *self, const uint32_t *variable)
{
    const uint32_t *built_in = spirv_decoration(&self->notes, variable[2], SpvDecorationBuiltIn);
    if (built_in)
        check_built_in(self, variable, spirv_word(built_in, 3));
}

void check_declaration(checker *self, const uint32_t *instruction)
{
    switch (spirv_op(instruction)) {
    case SpvOpMemoryModel:
        check_memory_model(self, instruction);
        break;
    case SpvOpExtInstImport:
        check_instruction_set(self, spirv_string(instruction, 2));
        break;
    case SpvOpTypeInt:
        demand(self, is_power_of_two_between(instruction[2], 8, 64),
               "an integer must have 8, 16, 32 or 64 bits");
        demand(self, instruction[3] == 0, "an integer type must have no signedness");
        break;
    case SpvOpTypeFloat:
        demand(self, is_power_of_two_between(instruction[2], 16, 64),
               "a floating-point number must have 16, 32 or 64 bits");
        break;
    case SpvOpTypeVector:
        demand(self, instruction[3] == 3 || is_power_of_two_between(instruction[3], 2, 16),
               "a vector must have 2, 3, 4, 8 or 16 components");
        break;
    case SpvOpVariable:
        check_variable(self, instruction);
        break;
    default:
        break;
    }
}
