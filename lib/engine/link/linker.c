/* Errors, and the ids of the output with what they refer to. */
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

void link_refer(linker *self, uint32_t id, bool is_call)
{
    if (!spirv_graph_has(&self->graph, id))
        return;
    link_node_of(self, id)->is_called |= is_call;
    BUFFER_PUSH(&self->open_references, spirv_reference, {.used = id, .is_call = is_call});
}

void link_close_references(linker *self, uint32_t user, size_t base)
{
    buffer *open = &self->open_references;
    while (open->size > base) {
        spirv_reference last =
            BUFFER_ITEMS(open, spirv_reference)[BUFFER_COUNT(open, spirv_reference) - 1];
        last.user = user;
        spirv_graph_add(&self->graph, last);
        buffer_truncate(open, open->size - sizeof last);
    }
}

void link_drop_repeat(linker *self, spirv_section section, size_t start)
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
