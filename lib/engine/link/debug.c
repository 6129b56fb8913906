#include "link/debug.h"

#include "device/debugging.h"

#include <spirv/unified1/OpenCLDebugInfo100.h>

/* An object may have been compiled for another device than the link's. */
bool link_drops_debug_information(const linker *self, const link_unit *unit,
                                  const uint32_t *instruction)
{
    if (unit->is_archive)
        return spirv_is_debug_information(&unit->module, instruction);
    return spirv_is(instruction, SpvOpExtInst) && self->device &&
           spirv_is_debug_information(&unit->module, instruction) &&
           !device_takes_debug_information(self->device);
}

static bool is_description(link_place place)
{
    const uint32_t *definition = link_definition(place);
    return spirv_is(definition, SpvOpExtInst) && definition < place.unit->module.functions;
}

static bool is_symbol(link_place place)
{
    const uint32_t *definition = link_definition(place);
    return spirv_is(definition, SpvOpFunction) || spirv_is(definition, SpvOpVariable);
}

/* False too for what another unit's has replaced. */
static bool is_in_output(linker *self, link_place place)
{
    const uint32_t id = place.unit->ids[place.id];
    return id && link_same_place(link_node_of(self, id)->origin, place);
}

/* The code has such a number in place of each use, and so never reaches the variable. */
static bool is_constant_number(link_place place)
{
    const uint32_t *variable = link_definition(place);
    return spirv_is(variable, SpvOpVariable) && variable[3] == SpvStorageClassUniformConstant &&
           spirv_is(spirv_definition(&place.unit->module, spirv_word(variable, 4)), SpvOpConstant);
}

static bool describes_output(linker *self, link_unit *unit, const uint32_t *description)
{
    spirv_ids ids = spirv_ids_of(&unit->module, description);
    for (uint32_t at; (at = spirv_next_id(&ids));) {
        const link_place operand = {unit, description[at]};
        if (is_constant_number(operand))
            link_id(self, unit, operand.id);
        if (is_symbol(operand) && is_in_output(self, operand))
            return true;
    }
    return false;
}

static bool is_compilation_unit(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpExtInst) &&
           instruction[4] == OpenCLDebugInfo100DebugCompilationUnit;
}

/* The translator's reader refused a second compilation unit until 2023, so all become the first. */
static uint32_t reach_description(linker *self, link_place place)
{
    if (!is_compilation_unit(link_definition(place)))
        return link_id(self, place.unit, place.id);
    if (!self->debug_unit)
        self->debug_unit = link_id(self, place.unit, place.id);
    return place.unit->ids[place.id] = self->debug_unit;
}

/* Gives an id to each description that is needed. The code has done so for those that it names. */
static void reach_descriptions(linker *self, link_unit *unit)
{
    buffer pending = {0};
    SPIRV_EACH_GLOBAL (instruction, &unit->module) {
        if (spirv_is(instruction, SpvOpExtInst) &&
            !link_drops_debug_information(self, unit, instruction) &&
            (unit->ids[instruction[2]] || describes_output(self, unit, instruction))) {
            link_id(self, unit, instruction[2]);
            BUFFER_PUSH(&pending, const uint32_t *, instruction);
        }
    }
    for (size_t i = 0; i < BUFFER_COUNT(&pending, const uint32_t *) && !self->stopped; i++) {
        const uint32_t *description = BUFFER_ITEMS(&pending, const uint32_t *)[i];
        spirv_ids ids = spirv_ids_of(&unit->module, description);
        for (uint32_t at; (at = spirv_next_id(&ids));) {
            const link_place operand = {unit, description[at]};
            if (is_description(operand) && !unit->ids[operand.id] &&
                reach_description(self, operand))
                BUFFER_PUSH(&pending, const uint32_t *, link_definition(operand));
        }
    }
    if (pending.failed)
        link_out_of_memory(self);
    buffer_free(&pending);
}

/* The symbol that a description names but the output lacks, or 0. */
static uint32_t find_lost_symbol(linker *self, link_unit *unit, const uint32_t *description)
{
    spirv_ids ids = spirv_ids_of(&unit->module, description);
    for (uint32_t at; (at = spirv_next_id(&ids));) {
        const link_place operand = {unit, description[at]};
        if (is_symbol(operand) && !is_in_output(self, operand))
            return operand.id;
    }
    return 0;
}

/* A function that was dropped may still be the scope of a variable or a type. */
static void copy_description(linker *self, link_unit *unit, const uint32_t *description)
{
    const uint32_t lost = find_lost_symbol(self, unit, description);
    const uint32_t replacement = unit->ids[lost];
    if (lost) {
        unit->ids[lost] = link_new_id(self, (link_place){0});
        const uint32_t type = link_id(self, unit, description[1]);
        SPIRV_WRITE(&self->sections[SPIRV_DEBUG_INFO], SpvOpExtInst, type, unit->ids[lost],
                    link_id(self, unit, description[3]), OpenCLDebugInfo100DebugInfoNone);
    }
    link_copy(self, unit, description, SPIRV_DEBUG_INFO, unit->ids[description[2]]);
    unit->ids[lost] = replacement;
}

/* Descriptions keep their order, since some refer forwards. */
void link_copy_debug_information(linker *self, link_unit *unit)
{
    reach_descriptions(self, unit);
    SPIRV_EACH_GLOBAL (instruction, &unit->module) {
        if (spirv_is(instruction, SpvOpExtInst) && !self->stopped &&
            is_in_output(self, (link_place){unit, instruction[2]}))
            copy_description(self, unit, instruction);
    }
}
