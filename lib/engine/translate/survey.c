/* A first look at the module: which functions are stand-ins, and what it declares. */
#include "translate/completion.h"

#include <string.h>

static void survey_function(completion *self, const uint32_t *function)
{
    id_facts *facts = &self->ids[function[2]];
    if (facts->meaning && facts->meaning->kind == SYMBOL_STAND_IN) {
        if (facts->meaning->stand_in.op != SpvOpLoopMerge)
            need_version(self, facts->meaning->stand_in.version);
        facts->is_dropped = true;
        for (const uint32_t *at = function; (at = spirv_next_parameter(at));)
            self->ids[at[2]].is_dropped = true;
        return;
    }
    self->ids[function[4]].is_needed = true;
}

static void survey_name(completion *self, uint32_t id, const char *name)
{
    const uint32_t *named = spirv_definition(&self->edit.module, id);
    if (spirv_is(named, SpvOpFunction))
        self->ids[id].meaning = symbols_find(self->symbols, name);
    else if (spirv_is(named, SpvOpVariable))
        self->ids[id].table = symbols_table(self->symbols, name);
}

/* Translators declare these too often or too seldom. */
static bool is_found_anew(uint32_t capability)
{
    return capability == SpvCapabilityLinkage || capability == SpvCapabilityFloat16 ||
           capability == SpvCapabilityImageMipmap;
}

void survey_module(completion *self)
{
    SPIRV_EACH (instruction, &self->edit.module) {
        switch (spirv_op(instruction)) {
        case SpvOpCapability:
            if (!is_found_anew(instruction[1]))
                need_capability(self, (SpvCapability)instruction[1]);
            /* Translator 15 declares the extension for its types, but not for its instructions. */
            if (instruction[1] == SpvCapabilitySubgroupAvcMotionEstimationINTEL)
                need_extension(self, "SPV_INTEL_device_side_avc_motion_estimation");
            break;
        case SpvOpExtInstImport:
            if (strcmp(spirv_string(instruction, 2), "OpenCL.std") == 0)
                self->opencl_set = instruction[1];
            break;
        case SpvOpName:
            survey_name(self, instruction[1], spirv_string(instruction, 2));
            break;
        case SpvOpFunction:
            survey_function(self, instruction);
            break;
        default:
            break;
        }
    }
}
