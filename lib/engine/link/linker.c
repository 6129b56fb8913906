/* Errors, output ids, and the copying of one instruction. */
#include "link/linker.h"

void link_error(linker *self, const char *format, ...)
{
    if (self->stopped)
        return;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(self->errors, format, arguments);
    va_end(arguments);
    buffer_append_text(self->errors, "\n");
    self->status = OCFE_ERROR_LINK;
}

void link_reject(linker *self, const link_unit *unit, const char *format, ...)
{
    buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    link_error(self, "%s is not a usable SPIR-V module: %s", unit->name, buffer_text(&cause));
    buffer_free(&cause);
    self->stopped = true;
}

void link_out_of_memory(linker *self)
{
    self->status = OCFE_ERROR_MEMORY;
    self->stopped = true;
}

uint32_t link_new_id(linker *self, link_place origin)
{
    BUFFER_PUSH(&self->nodes, link_node, {.origin = origin});
    if (self->nodes.failed)
        link_out_of_memory(self);
    if (self->stopped)
        return 0;
    if (origin.unit) {
        origin.unit->is_used = true;
        if (origin.unit->module.version > self->version)
            self->version = origin.unit->module.version;
        if (origin.unit->notes.first[origin.id])
            BUFFER_PUSH(&self->pending_notes, link_place, origin);
    }
    return (uint32_t)BUFFER_COUNT(&self->nodes, link_node) - 1;
}

link_node *link_node_of(linker *self, uint32_t id)
{
    return BUFFER_ITEMS(&self->nodes, link_node) + id;
}

void link_add_edge(linker *self, uint32_t to, bool is_call)
{
    link_node *node = link_node_of(self, to);
    if (!node->is_function && !node->is_variable && !node->edges)
        return;
    node->is_called |= is_call;
    BUFFER_PUSH(&self->edges, link_edge, {to, self->open_edges, is_call});
    if (self->edges.failed)
        link_out_of_memory(self);
    else
        self->open_edges = (uint32_t)BUFFER_COUNT(&self->edges, link_edge);
}

uint32_t link_id(linker *self, link_unit *unit, uint32_t id)
{
    const uint32_t *definition = spirv_definition(&unit->module, id);
    if (!definition)
        link_reject(self, unit, "it uses the id %u, which it does not define", id);
    if (self->stopped)
        return 0;
    if (unit->ids[id])
        return unit->ids[id];
    const link_place place = {unit, id};
    if (spirv_is(definition, SpvOpFunction))
        return link_function(self, place);
    /* Debug information is copied in its own order, since it refers forwards. */
    if (definition < unit->module.functions && !spirv_is(definition, SpvOpExtInst))
        return link_global(self, place);
    return unit->ids[id] = link_new_id(self, place);
}

static void reject_unknown(linker *self, const link_unit *unit, const uint32_t *instruction)
{
    if (spirv_is(instruction, SpvOpExtInst))
        link_reject(self, unit, "instruction %u of the set '%s' is unknown", instruction[4],
                    spirv_string(spirv_definition(&unit->module, instruction[3]), 2));
    else
        link_reject(self, unit, "the opcode %u is unknown",
                    spirv_is(instruction, SpvOpSpecConstantOp) ? instruction[3]
                                                               : (uint32_t)spirv_op(instruction));
}

size_t link_copy(linker *self, link_unit *unit, const uint32_t *instruction, link_section section,
                 uint32_t result)
{
    buffer *out = &self->sections[section];
    const size_t start = BUFFER_COUNT(out, uint32_t);
    spirv_ids ids = spirv_ids_of(&unit->module, instruction);
    if (!ids.known)
        reject_unknown(self, unit, instruction);
    if (!spirv_write_copy(out, instruction))
        link_out_of_memory(self);

    const uint32_t result_at = spirv_result_index(instruction);
    const uint32_t callee_at = spirv_is(instruction, SpvOpFunctionCall) ? 3 : 0;
    for (uint32_t at; !self->stopped && (at = spirv_next_id(&ids));) {
        const uint32_t id = at == result_at ? result : link_id(self, unit, instruction[at]);
        BUFFER_ITEMS(out, uint32_t)[start + at] = id;
        if (at != result_at && (section == SECTION_CODE || section == SECTION_GLOBALS))
            link_add_edge(self, id, at == callee_at);
    }
    return start;
}

void link_drop_repeat(linker *self, link_section section, size_t start)
{
    buffer *out = &self->sections[section];
    const size_t offset = start * sizeof(uint32_t);
    if (self->stopped || offset >= out->size)
        return;
    uint32_t *seen = spirv_table_slot(&self->merged, out->data + offset, out->size - offset);
    if (*seen)
        buffer_truncate(out, offset);
    *seen = 1;
}
