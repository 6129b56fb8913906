/* Copies the names, strings and decorations that still apply. */
#include "translate/editor.h"

#include "device/device.h"

/* Translators decorate a value twice if a phi names it before its definition. */
static bool is_repeat(id_facts *facts, uint32_t decoration)
{
    if (decoration == SpvDecorationNoSignedWrap || decoration == SpvDecorationNoUnsignedWrap)
        decoration = 62 + (decoration == SpvDecorationNoSignedWrap);
    else if (decoration >= 62 || decoration == SpvDecorationFuncParamAttr)
        return false;
    const bool has = facts->decorations >> decoration & 1U;
    facts->decorations |= UINT64_C(1) << decoration;
    return has;
}

static bool keeps_decoration(editor *self, const uint32_t *instruction, bool keeps_wrap)
{
    id_facts *facts = &self->ids[instruction[1]];
    if (facts->is_dropped || is_repeat(facts, instruction[2]))
        return false;
    switch (instruction[2]) {
    case SpvDecorationLinkageAttributes:
        /* The symbols say how functions link. The translator's own helpers are internal. */
        if (spirv_is(spirv_definition(&self->draft, instruction[1]), SpvOpFunction))
            return false;
        self->has_linkage = true;
        return true;
    case SpvDecorationNoSignedWrap:
    case SpvDecorationNoUnsignedWrap:
        self->has_wrap_decorations |= keeps_wrap;
        return keeps_wrap;
    default:
        /* This one would cost a newer version, for a promise that drivers do not use. */
        return instruction[2] != SpvDecorationMaxByteOffset;
    }
}

void write_annotations(editor *self)
{
    const bool keeps_wrap = affords_version(self, WRAP_VERSION) ||
                            device_has_spirv_extension(self->target->device, WRAP_EXTENSION);
    SPIRV_EACH_GLOBAL (instruction, &self->draft) {
        switch (spirv_op(instruction)) {
        case SpvOpExecutionMode:
            spirv_write_copy(SECTION(self, MODES), instruction);
            break;
        case SpvOpString:
            if (self->ids[instruction[1]].is_needed)
                spirv_write_copy(SECTION(self, SOURCES), instruction);
            break;
        case SpvOpSource:
            SPIRV_WRITE(SECTION(self, SOURCES), SpvOpSource, instruction[1], instruction[2]);
            break;
        case SpvOpName:
            if (!self->ids[instruction[1]].meaning && !self->ids[instruction[1]].is_dropped)
                spirv_write_copy(SECTION(self, NAMES), instruction);
            break;
        case SpvOpDecorate:
            if (keeps_decoration(self, instruction, keeps_wrap))
                spirv_write_copy(SECTION(self, DECORATIONS), instruction);
            break;
        case SpvOpMemberDecorate:
            spirv_write_copy(SECTION(self, DECORATIONS), instruction);
            break;
        default:
            break;
        }
    }
}
