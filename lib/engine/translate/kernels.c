/* Entry points, their execution modes, and what clGetKernelArgInfo needs. */
#include "translate/completion.h"

#include <string.h>

/* The form in which the translator keeps argument types, and in which drivers look for them. */
static void write_fact(completion *self, const char *kind, const symbol *kernel, const char *fact)
{
    buffer text = {0};
    const char *const parts[] = {kind, symbols_text(self->symbols, kernel->name), ".", fact};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_append_text(&text, parts[i]);
    buffer *out = SECTION(self, SOURCES);
    spirv_write_text(out, SpvOpString, spirv_edit_new_id(&self->edit), buffer_text(&text));
    out->failed |= text.failed;
    buffer_free(&text);
}

/* Copies the next item of a list, and moves past it. */
static const char *take_item(const char **list, buffer *item)
{
    const size_t length = strcspn(*list, ",");
    buffer_truncate(item, 0);
    buffer_append(item, *list, length);
    *list += length + ((*list)[length] == ',');
    return buffer_text(item);
}

static void describe_arguments(completion *self, const uint32_t *function,
                               const kernel_facts *facts)
{
    const char *names = symbols_text(self->symbols, facts->arg_names);
    const char *qualifiers = symbols_text(self->symbols, facts->arg_qualifiers);
    buffer item = {0};
    for (const uint32_t *at = function; !spirv_is(at, SpvOpLabel); at = spirv_next(at)) {
        if (!spirv_is(at, SpvOpFunctionParameter))
            continue;
        spirv_write_name(SECTION(self, NAMES), at[2], take_item(&names, &item));
        if (strstr(take_item(&qualifiers, &item), "volatile"))
            SPIRV_WRITE(SECTION(self, DECORATIONS), SpvOpDecorate, at[2], SpvDecorationVolatile);
    }
    SECTION(self, NAMES)->failed |= item.failed;
    buffer_free(&item);
}

static void write_size(completion *self, uint32_t id, SpvExecutionMode mode, const uint32_t size[3])
{
    if (size[0])
        SPIRV_WRITE(SECTION(self, EXECUTION_MODES), SpvOpExecutionMode, id, mode, size[0], size[1],
                    size[2]);
}

void describe_kernel(completion *self, const uint32_t *function, const symbol *kernel)
{
    const kernel_facts *facts = &kernel->kernel;
    const uint32_t id = function[2];
    write_fact(self, "kernel_arg_type.", kernel, symbols_text(self->symbols, facts->arg_types));
    write_fact(self, "kernel_arg_type_qual.", kernel,
               symbols_text(self->symbols, facts->arg_qualifiers));
    if (facts->hint_is_unsigned)
        write_fact(self, "kernel_vec_type_hint.", kernel, "unsigned");
    describe_arguments(self, function, facts);
    write_size(self, id, SpvExecutionModeLocalSize, facts->required_size);
    write_size(self, id, SpvExecutionModeLocalSizeHint, facts->size_hint);
    buffer *modes = SECTION(self, EXECUTION_MODES);
    if (facts->has_vector_hint)
        SPIRV_WRITE(modes, SpvOpExecutionMode, id, SpvExecutionModeVecTypeHint, facts->vector_hint);
    if (facts->sub_group_size) {
        SPIRV_WRITE(modes, SpvOpExecutionMode, id, SpvExecutionModeSubgroupSize,
                    facts->sub_group_size);
        need_capability(self, SpvCapabilitySubgroupDispatch);
    }
    spirv_write_word(&self->kernels, id);
}

static void write_entry_point(completion *self, uint32_t kernel, const char *name)
{
    if (!spirv_write_entry_point(SECTION(self, ENTRY_POINTS), &self->graph, kernel, name,
                                 self->version))
        refuse_module(self, "the kernel '%.200s' uses more variables than SPIR-V can list", name);
}

void write_entry_points(completion *self)
{
    /* Clang has already fused all that the source allows. */
    const bool may_fuse = self->target->options->mad_enable && !self->target->forbids_contraction;
    spirv_graph_spread_up(&self->graph, COULD_FUSE);
    for (size_t i = 0; i < BUFFER_COUNT(&self->kernels, uint32_t); i++) {
        const uint32_t id = BUFFER_ITEMS(&self->kernels, uint32_t)[i];
        write_entry_point(self, id, symbols_text(self->symbols, self->ids[id].meaning->name));
        if (self->graph.facts[id] & COULD_FUSE && !may_fuse)
            SPIRV_WRITE(SECTION(self, EXECUTION_MODES), SpvOpExecutionMode, id,
                        SpvExecutionModeContractionOff);
    }
    /* The translator knows only the kernels of enqueued blocks. */
    SPIRV_EACH_GLOBAL (entry, &self->edit.module) {
        if (spirv_is(entry, SpvOpEntryPoint))
            write_entry_point(self, entry[2], spirv_string(entry, 3));
    }
}
