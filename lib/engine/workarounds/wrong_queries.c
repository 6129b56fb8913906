/* Questions about sub-groups that a driver answers wrongly in any kernel:
 *
 * - rusticl 25.0 gives a short sub-group's size as that of a full one
 *   (test/cases/launch/short_sub_group.cl).
 * - PoCL 7.1's get_enqueued_num_sub_groups() is always 1 (the same case).
 */
#include "workarounds/pass.h"

static SpvBuiltIn wrong_query(device_driver driver)
{
    return driver == DRIVER_RUSTICL ? SpvBuiltInSubgroupSize : SpvBuiltInNumEnqueuedSubgroups;
}

bool has_wrong_queries(const spirv_module *outline, device_driver driver)
{
    SPIRV_EACH (instruction, outline) {
        if (spirv_is(instruction, SpvOpFunction))
            break;
        if (spirv_is(instruction, SpvOpDecorate) && instruction[2] == SpvDecorationBuiltIn &&
            spirv_word(instruction, 3) == wrong_query(driver))
            return true;
    }
    return false;
}

void compute_wrong_queries(pass *self)
{
    const spirv_module *module = &self->edit.module;
    SPIRV_EACH_BETWEEN (load, module->functions, module->end) {
        if (spirv_is(load, SpvOpLoad) && builtin_of(self, load[3]) == wrong_query(self->driver) &&
            sub_group_use_of(self, load) == SUB_GROUP_EMULABLE)
            write_emulation(self, spirv_edit_replace(&self->edit, load), "counted", load,
                            (uint32_t[]){load[0], load[1], load[2]});
    }
}
