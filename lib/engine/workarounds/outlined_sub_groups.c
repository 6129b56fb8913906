/* rusticl 25.0 leaves a large function out of line, and may then crash if it uses sub-groups
 * (test/cases/launch/sub_group_in_large_function.cl). It does inline what is marked so. */
#include "reflect/masks.h"
#include "support/text.h"
#include "workarounds/pass.h"

enum {
    USES_SUB_GROUPS = 1
};

/* For an unnamed driver, only modules that use ocfe's own sub-group functions are changed. */
static bool is_sign_of_sub_groups(const uint32_t *instruction, device_driver driver)
{
    if (driver == DRIVER_UNKNOWN)
        return spirv_is(instruction, SpvOpName) &&
               starts_with((const char *)(instruction + 2), SUB_GROUP_FUNCTION_PREFIX);
    return spirv_is(instruction, SpvOpDecorate) && instruction[2] == SpvDecorationBuiltIn &&
           spirv_word(instruction, 3) >= SpvBuiltInSubgroupSize &&
           spirv_word(instruction, 3) <= SpvBuiltInSubgroupLocalInvocationId;
}

bool may_have_outlined_sub_groups(const spirv_module *outline, device_driver driver)
{
    SPIRV_EACH (instruction, outline) {
        if (spirv_is(instruction, SpvOpFunction) ||
            (driver == DRIVER_UNKNOWN && spirv_is(instruction, SpvOpDecorate)))
            break;
        if (is_sign_of_sub_groups(instruction, driver))
            return true;
    }
    return false;
}

void inline_sub_group_functions(pass *self)
{
    const spirv_module *module = &self->edit.module;
    uint32_t function = 0;
    SPIRV_EACH_BETWEEN (instruction, module->functions, module->end) {
        if (spirv_is(instruction, SpvOpFunction))
            function = instruction[2];
        else if (sub_group_use_of(self, instruction) != SUB_GROUP_UNAFFECTED)
            self->graph.facts[function] = USES_SUB_GROUPS;
    }
    spirv_graph_spread_up(&self->graph, USES_SUB_GROUPS);
    SPIRV_EACH (at, module) {
        if (spirv_is(at, SpvOpEntryPoint))
            self->graph.facts[at[2]] = 0;
        if (spirv_is(at, SpvOpFunction) && self->graph.facts[at[2]] &&
            !(at[3] & SpvFunctionControlInlineMask))
            SPIRV_WRITE(spirv_edit_replace(&self->edit, at), SpvOpFunction, at[1], at[2],
                        SpvFunctionControlInlineMask, at[4]);
    }
}
