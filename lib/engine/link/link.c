/* The steps of a link: read, collect symbols, copy what is reached, put the sections together. */
#include "link/linker.h"

#include "link/debug.h"
#include "support/text.h"

#include <stdlib.h>

static void read_unit(linker *self, link_unit *unit, const link_input *input)
{
    unit->name = input->binary.name ? input->binary.name : "an input";
    unit->is_archive = input->is_archive;
    unit->guesses_pointees = input->guesses_pointees;
    buffer cause = {0};
    ocfe_status status = spirv_read(&unit->module, input->binary.data, input->binary.bytes, &cause);
    if (status == OCFE_OK)
        status = spirv_notes_read(&unit->notes, &unit->module, &cause);
    if (status == OCFE_OK && !unit->module.address_bits)
        status = spirv_refuse(&cause, "it is a shader, with no physical addresses");
    if (status == OCFE_OK)
        unit->ids = calloc(unit->module.bound, sizeof *unit->ids);

    const link_unit *first = self->units;
    if (status == OCFE_ERROR_MODULE)
        link_reject(self, unit, "%s", buffer_text(&cause));
    else if (!unit->ids)
        link_out_of_memory(self);
    else if (unit->module.address_bits != first->module.address_bits)
        link_error(self, "%s has %u-bit addresses, but %s has %u-bit addresses", unit->name,
                   unit->module.address_bits, first->name, first->module.address_bits);
    buffer_free(&cause);
}

static bool is_export(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpDecorate) &&
           instruction[2] == SpvDecorationLinkageAttributes &&
           spirv_word(instruction, spirv_after_string(instruction, 3)) != SpvLinkageTypeImport;
}

/* Strings hold the types of kernel arguments, and a host may set any specialisation constant. */
static void reach_roots(linker *self, link_unit *unit)
{
    unit->is_used = true;
    if (unit->module.version > self->version)
        self->version = unit->module.version;
    SPIRV_EACH_GLOBAL (instruction, &unit->module) {
        if (spirv_is(instruction, SpvOpEntryPoint))
            link_id(self, unit, instruction[2]);
        else if ((spirv_is(instruction, SpvOpString) &&
                  starts_with(spirv_string(instruction, 2), "kernel_")) ||
                 (spirv_is(instruction, SpvOpDecorate) && instruction[2] == SpvDecorationSpecId) ||
                 (is_export(instruction) &&
                  link_keeps_export(self, (link_place){unit, instruction[1]})))
            link_id(self, unit, instruction[1]);
        else if (spirv_is(instruction, SpvOpGroupMemberDecorate))
            link_reject(self, unit, "OpGroupMemberDecorate has no use in OpenCL");
    }
}

static int compare_chunks(const void *left, const void *right)
{
    const link_chunk *a = left;
    const link_chunk *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

static void assemble(linker *self, buffer *spirv)
{
    /* Consumers choose workarounds by the generator, so the output keeps the first input's. */
    spirv_write_header(spirv, self->version, self->units[0].module.words[SPIRV_GENERATOR_WORD],
                       (uint32_t)BUFFER_COUNT(&self->nodes, link_node));
    spirv_sections_join(self->sections, SPIRV_CAPABILITIES, SPIRV_FUNCTIONS, spirv);
    link_chunk *chunks = BUFFER_ITEMS(&self->chunks, link_chunk);
    const size_t count = BUFFER_COUNT(&self->chunks, link_chunk);
    if (count)
        qsort(chunks, count, sizeof *chunks, compare_chunks);
    for (size_t i = 0; i < count; i++)
        buffer_append(spirv, self->sections[SPIRV_FUNCTIONS].data + chunks[i].start,
                      chunks[i].end - chunks[i].start);
}

static void check_memory(linker *self)
{
    bool failed = self->chunks.failed || self->pending_functions.failed ||
                  self->pending_notes.failed || self->pending_pointers.failed ||
                  self->symbol_names.failed || self->local_names.failed || self->merged.failed ||
                  self->open_references.failed || spirv_graph_failed(&self->graph);
    for (size_t i = 0; i < SPIRV_SECTION_COUNT; i++)
        failed |= self->sections[i].failed;
    if (failed)
        link_out_of_memory(self);
}

static void for_each_object(linker *self, void (*action)(linker *, link_unit *))
{
    for (size_t i = 0; i < self->unit_count && !self->stopped; i++) {
        if (!self->units[i].is_archive)
            action(self, &self->units[i]);
    }
    link_copy_pending(self);
    check_memory(self);
}

static void name_functions(linker *self)
{
    for (uint32_t id = 1; id < BUFFER_COUNT(&self->nodes, link_node); id++)
        if (link_node_of(self, id)->is_function && !link_node_of(self, id)->is_named)
            spirv_name_function(&self->sections[SPIRV_NAMES], id);
}

static void run(linker *self, const link_input *inputs, buffer *spirv)
{
    link_new_id(self, (link_place){0}); /* no id is 0 */
    for (size_t i = 0; i < self->unit_count && !self->stopped; i++)
        read_unit(self, &self->units[i], &inputs[i]);
    if (self->status != OCFE_OK)
        return;
    for (size_t i = 0; i < self->unit_count; i++)
        link_collect_symbols(self, &self->units[i]);
    for_each_object(self, reach_roots);
    if (!self->stopped)
        link_refuse_recursion(self);
    if (self->status != OCFE_OK)
        return;
    for_each_object(self, link_write_kernels);
    for_each_object(self, link_copy_debug_information);
    if (self->status == OCFE_OK) {
        name_functions(self);
        link_write_preamble(self);
    }
    check_memory(self);
    if (self->status == OCFE_OK)
        assemble(self, spirv);
}

static void release(linker *self)
{
    for (size_t i = 0; i < self->unit_count; i++) {
        spirv_free(&self->units[i].module);
        spirv_notes_free(&self->units[i].notes);
        free(self->units[i].layouts);
        free(self->units[i].ids);
        spirv_table_free(&self->units[i].renamed_blocks);
    }
    free(self->units);
    spirv_sections_free(self->sections);
    spirv_graph_free(&self->graph);
    buffer *lists[] = {&self->chunks,        &self->nodes,           &self->open_references,
                       &self->symbols,       &self->frames,          &self->pending_functions,
                       &self->pending_notes, &self->pending_pointers};
    for (size_t i = 0; i < sizeof lists / sizeof(buffer *); i++)
        buffer_free(lists[i]);
    spirv_table_free(&self->symbol_names);
    spirv_table_free(&self->local_names);
    spirv_table_free(&self->merged);
}

ocfe_status link_modules(const link_input *inputs, size_t count, bool keep_linkage,
                         const ocfe_device *device, buffer *spirv, buffer *errors)
{
    linker self = {
        .keep_linkage = keep_linkage, .device = device, .version = 100, .errors = errors};
    if (!count) {
        link_error(&self, "there is nothing to link");
        return self.status;
    }
    self.units = calloc(count, sizeof *self.units);
    if (!self.units)
        return OCFE_ERROR_MEMORY;
    self.unit_count = count;
    run(&self, inputs, spirv);
    release(&self);
    return spirv->failed ? OCFE_ERROR_MEMORY : self.status;
}
