/* Copies the names and decorations of what the output holds. */
#include "link/linker.h"

/* SPIRV_SECTION_COUNT for a note that is left out. */
static spirv_section section_of_note(linker *self, link_place place, const uint32_t *note)
{
    switch (spirv_op(note)) {
    case SpvOpName:
    case SpvOpMemberName:
        return link_keeps_name(self, place, spirv_string(note, 2)) ? SPIRV_NAMES
                                                                   : SPIRV_SECTION_COUNT;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
    case SpvOpTypeForwardPointer:
        return SPIRV_SECTION_COUNT;
    default:
        break;
    }
    if (spirv_is(note, SpvOpDecorate) && note[2] == SpvDecorationLinkageAttributes) {
        if (!link_keeps_linkage(self, place))
            return SPIRV_SECTION_COUNT;
        self->has_linkage = true;
    }
    /* In OpenCL's memory model this says nothing, and in an output with a checksum it would mark
     * scratch. */
    if (spirv_is(note, SpvOpDecorate) && note[2] == SpvDecorationAliased &&
        link_is_local_variable(place) && !link_is_scratch(place))
        return SPIRV_SECTION_COUNT;
    return SPIRV_DECORATIONS;
}

/* Translator 15 states no-wrap decorations twice in SPIR-V 1.4, which is invalid. */
static bool is_repeat(link_place place, const uint32_t *note)
{
    return spirv_is(note, SpvOpDecorate) &&
           (note[2] == SpvDecorationNoSignedWrap || note[2] == SpvDecorationNoUnsignedWrap) &&
           spirv_decoration(&place.unit->notes, place.id, (SpvDecoration)note[2]) != note;
}

void link_copy_notes(linker *self, link_place place, uint32_t id)
{
    SPIRV_EACH_NOTE (note, &place.unit->notes, place.id) {
        const spirv_section section = section_of_note(self, place, note->instruction);
        if (section == SPIRV_NAMES ||
            (section == SPIRV_SECTION_COUNT &&
             link_write_other_name(self, place.unit, note->instruction, id)))
            link_node_of(self, id)->is_named = true;
        if (section == SPIRV_SECTION_COUNT || is_repeat(place, note->instruction))
            continue;
        uint32_t *copy = spirv_write_copy(&self->sections[section], note->instruction);
        if (!copy)
            return;
        copy[1] = id;
        /* Notes are written only here, so mapping an id leaves `copy` in place. */
        for (uint32_t at = 3; spirv_is(copy, SpvOpDecorateId) && at < spirv_length(copy); at++)
            copy[at] = link_id(self, place.unit, copy[at]);
    }
}
