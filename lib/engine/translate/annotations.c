/* Copies the names, strings and decorations that still apply. */
#include "translate/completion.h"

#include "device/device.h"

/* The translator's own, on a call through a pointer. SPIR-V does not define it, and
 * lower/function_pointers.c leaves no callee that needs it. */
enum {
    DECORATION_ARGUMENT_ATTRIBUTE = 6409
};

/* Translators decorate a value twice if a phi names it before its definition. Decorations of other
 * extensions, and a parameter's attributes, may rightly come more than once. */
static bool is_repeat(const completion *self, const uint32_t *instruction)
{
    const uint32_t kind = instruction[2];
    const bool is_wrap = kind == SpvDecorationNoSignedWrap || kind == SpvDecorationNoUnsignedWrap;
    if (kind == SpvDecorationFuncParamAttr || (kind > SpvDecorationMaxByteOffsetId && !is_wrap))
        return false;
    SPIRV_EACH_NOTE (note, &self->edit.notes, instruction[1]) {
        if (note->instruction < instruction && spirv_is(note->instruction, SpvOpDecorate) &&
            note->instruction[2] == kind)
            return true;
    }
    return false;
}

static bool keeps_decoration(completion *self, const uint32_t *instruction, bool keeps_wrap)
{
    if (self->ids[instruction[1]].is_dropped || is_repeat(self, instruction))
        return false;
    switch (instruction[2]) {
    case SpvDecorationLinkageAttributes:
        /* The symbols say how functions link. The translator's own helpers are internal. */
        if (spirv_is(spirv_definition(&self->edit.module, instruction[1]), SpvOpFunction))
            return false;
        self->has_linkage = true;
        return true;
    case DECORATION_ARGUMENT_ATTRIBUTE:
        return false;
    case SpvDecorationNoSignedWrap:
    case SpvDecorationNoUnsignedWrap:
        self->has_wrap_decorations |= keeps_wrap;
        return keeps_wrap;
    default:
        /* This one would cost a newer version, for a promise that drivers do not use. */
        return instruction[2] != SpvDecorationMaxByteOffset;
    }
}

/* The translator gives a function's address the alias of the function. */
static bool keeps_name(const completion *self, uint32_t id)
{
    return !self->ids[id].meaning && !self->ids[id].is_dropped &&
           !spirv_is(spirv_definition(&self->edit.module, id), SpvOpConstantFunctionPointerINTEL);
}

void write_annotations(completion *self)
{
    const bool keeps_wrap = affords_version(self, WRAP_VERSION) ||
                            device_has_spirv_extension(self->target->device, WRAP_EXTENSION);
    SPIRV_EACH_GLOBAL (instruction, &self->edit.module) {
        switch (spirv_op(instruction)) {
        case SpvOpExecutionMode:
            spirv_write_copy(SECTION(self, EXECUTION_MODES), instruction);
            break;
        case SpvOpSource:
            SPIRV_WRITE(SECTION(self, SOURCES), SpvOpSource, instruction[1], instruction[2]);
            break;
        case SpvOpName:
            if (keeps_name(self, instruction[1]))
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
