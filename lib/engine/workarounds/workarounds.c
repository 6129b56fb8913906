#include "workarounds/workarounds.h"

#include "builtin_declarations/rows.h"
#include "workarounds/pass.h"

#define ON(driver) (1U << DRIVER_##driver)
#define ON_EVERY_DRIVER (~0U)

typedef enum graph_use {
    NO_GRAPH,
    WITH_GRAPH
} graph_use;

typedef struct workaround {
    unsigned drivers;
    bool (*may_apply)(const spirv_module *outline, device_driver driver);
    void (*apply)(pass *self);
    graph_use graph;
} workaround;

/* A module for no named driver may be loaded on any. */
static const workaround workarounds[] = {
    {ON(RUSTICL), has_initialisers, refuse_constant_addresses, WITH_GRAPH},
    {ON(POCL) | ON(RUSTICL), may_have_irreducible_loops, reduce_loops, NO_GRAPH},
    {ON_EVERY_DRIVER, has_copy_fence, order_copies, NO_GRAPH},
    {ON(RUSTICL) | ON(UNKNOWN), may_have_outlined_sub_groups, inline_sub_group_functions,
     WITH_GRAPH},
    {ON(POCL) | ON(UNKNOWN), may_have_odd_sub_groups, emulate_odd_sub_groups, WITH_GRAPH},
    {ON(POCL) | ON(RUSTICL), has_wrong_queries, compute_wrong_queries, NO_GRAPH},
    {ON(POCL) | ON(UNKNOWN), may_have_event_parameters, wrap_event_parameters, WITH_GRAPH},
    {ON(INTEL_CPU), may_have_lost_negations, protect_negations, WITH_GRAPH},
    {ON(INTEL_CPU), may_have_mad, replace_mad_with_fmuladd, NO_GRAPH},
    {ON(INTEL_CPU), can_annotate, align_stacks, NO_GRAPH},
};

static void run(const workaround *row, pass *self, buffer *spirv)
{
    if (spirv_edit_begin(&self->edit, spirv, NULL) == OCFE_OK &&
        (row->graph == NO_GRAPH || spirv_graph_read(&self->graph, &self->edit.module)))
        row->apply(self);
    else
        self->edit.failed = true;
    spirv_graph_free(&self->graph);
    spirv_edit_end(&self->edit, spirv);
}

void workarounds_apply(device_driver driver, buffer *spirv, buffer *imports, buffer *errors)
{
    for (size_t i = 0; i < COUNT_OF(workarounds) && !spirv->failed; i++) {
        const workaround *row = &workarounds[i];
        const spirv_module outline = spirv_outline(spirv);
        bool runs = row->drivers >> driver & 1 && row->may_apply(&outline, driver);
        while (runs) {
            pass self = {.driver = driver, .imports = imports, .errors = errors};
            run(row, &self, spirv);
            runs = self.runs_again && !spirv->failed;
        }
    }
}

void write_library_call(pass *self, buffer *out, const char *family, library_call call)
{
    const size_t start = self->imports->size;
    buffer_printf(self->imports, LIBRARY_PREFIX "%s_%s:%s", family, call.name, call.result_type);
    if (call.argument)
        buffer_printf(self->imports, ":%s", call.argument_type);
    buffer_append(self->imports, "", 1);
    if (self->imports->failed)
        return;
    const size_t arity = call.argument != 0;
    const uint32_t function =
        spirv_edit_import(&self->edit, self->imports->data + start,
                          (uint32_t[]){call.result_type_id, call.argument_type_id}, 1 + arity);
    spirv_write(out, SpvOpFunctionCall,
                (uint32_t[]){call.result_type_id, call.result, function, call.argument}, 3 + arity);
}

SpvBuiltIn builtin_of(const pass *self, uint32_t id)
{
    const uint32_t *decoration = spirv_decoration(&self->edit.notes, id, SpvDecorationBuiltIn);
    return decoration ? (SpvBuiltIn)spirv_word(decoration, 3) : SpvBuiltInMax;
}

const uint32_t *first_label_of(const uint32_t *function)
{
    for (const uint32_t *at = function; !spirv_is(at, SpvOpFunctionEnd); at = spirv_next(at))
        if (spirv_is(at, SpvOpLabel))
            return at;
    return NULL;
}
