/* The draft's types, constants, variables, names and decorations. */
#include "repair/editor.h"

#include "device/device.h"

#include <string.h>

static void survey_function(editor *self, const uint32_t *function)
{
    id_facts *facts = &self->ids[function[2]];
    if (facts->meaning && facts->meaning->kind == SYMBOL_STAND_IN) {
        facts->is_dropped = true;
        for (const uint32_t *at = spirv_next(function); spirv_is(at, SpvOpFunctionParameter);
             at = spirv_next(at))
            self->ids[at[2]].is_dropped = true;
        return;
    }
    facts->is_linked = true;
    self->ids[function[4]].is_needed = true;
}

void survey_draft(editor *self)
{
    SPIRV_EACH (instruction, &self->draft) {
        switch (spirv_op(instruction)) {
        case SpvOpCapability:
            if (instruction[1] != SpvCapabilityLinkage && instruction[1] != SpvCapabilityFloat16)
                need_capability(self, (SpvCapability)instruction[1]);
            break;
        case SpvOpExtInstImport:
            /* The other set is for debug information, which translators write wrongly: all that a
             * line table needs is in the OpLines. */
            if (strcmp(spirv_string(instruction, 2), "OpenCL.std") == 0)
                self->opencl_set = instruction[1];
            break;
        case SpvOpName:
            if (spirv_is(spirv_definition(&self->draft, instruction[1]), SpvOpFunction))
                self->ids[instruction[1]].meaning =
                    symbols_find(self->symbols, spirv_string(instruction, 2));
            break;
        case SpvOpFunction:
            survey_function(self, instruction);
            break;
        default:
            break;
        }
    }
}

/* An address is known only when the program is loaded, so what holds one is a specialisation
 * constant. The translator says so only of expressions. */
static void write_value(editor *self, const uint32_t *instruction)
{
    id_facts *facts = &self->ids[instruction[2]];
    note_references(self, instruction[2], instruction);
    facts->is_linked = facts->end_reference || !spirv_is(instruction, SpvOpConstantComposite);
    const uint32_t base =
        spirv_is(instruction, SpvOpSpecConstantOp) ? cast_address_base(self, instruction) : 0;
    uint32_t *copy = spirv_write_copy(SECTION(self, GLOBALS), instruction);
    if (copy && base)
        copy[4] = base;
    if (copy && facts->is_linked && spirv_is(copy, SpvOpConstantComposite))
        copy[0] += SpvOpSpecConstantComposite - SpvOpConstantComposite;
}

static bool is_annotation(SpvOp op)
{
    return op == SpvOpString || op == SpvOpSource || op == SpvOpSourceExtension ||
           op == SpvOpName || op == SpvOpMemberName || op == SpvOpDecorate ||
           op == SpvOpMemberDecorate || op == SpvOpExecutionMode;
}

static void write_global(editor *self, const uint32_t *instruction)
{
    switch (spirv_op(instruction)) {
    case SpvOpCapability:
    case SpvOpExtension:
    case SpvOpExtInstImport:
    case SpvOpMemoryModel:
    case SpvOpEntryPoint:
    case SpvOpSourceContinued:
    case SpvOpModuleProcessed:
    case SpvOpExtInst:
    case SpvOpLine:
    case SpvOpNoLine:
        return;
    case SpvOpVariable:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
    case SpvOpSpecConstantOp:
        write_value(self, instruction);
        return;
    case SpvOpTypeFunction:
        if (!self->ids[instruction[1]].is_needed)
            return;
        break;
    case SpvOpTypeFloat:
        self->ids[instruction[1]].is_half = instruction[2] == 16;
        self->has_half |= instruction[2] == 16;
        break;
    case SpvOpTypeVector:
        self->ids[instruction[1]].is_half = self->ids[instruction[2]].is_half;
        break;
    default:
        break;
    }
    note_half_result(self, instruction);
    spirv_write_copy(SECTION(self, GLOBALS), instruction);
}

void write_globals(editor *self)
{
    SPIRV_EACH_GLOBAL (instruction, &self->draft) {
        if (!is_annotation(spirv_op(instruction)))
            write_global(self, instruction);
    }
}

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
    const bool keeps_wrap = target_spirv_version(self->target, WRAP_VERSION) ||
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
