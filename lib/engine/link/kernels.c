/* What needs the whole call graph: entry points with their interfaces, and the ban on recursion.
 *
 * Lowering also wraps called kernels and refuses recursion, but it sees one source. Only a link
 * sees the calls between objects, and objects from other compilers. */
#include "link/linker.h"

#include "device/device.h"

static void write_modes(linker *self, link_place function, uint32_t kernel)
{
    buffer *out = &self->sections[SPIRV_EXECUTION_MODES];
    SPIRV_EACH_NOTE (note, &function.unit->notes, function.id) {
        if (!spirv_is(note->instruction, SpvOpExecutionMode) &&
            !spirv_is(note->instruction, SpvOpExecutionModeId))
            continue;
        const size_t start =
            link_copy(self, function.unit, note->instruction, SPIRV_EXECUTION_MODES, 0);
        if (!self->stopped)
            BUFFER_ITEMS(out, uint32_t)[start + 1] = kernel;
        link_drop_repeat(self, SPIRV_EXECUTION_MODES, start);
    }
}

static void write_kernel(linker *self, link_place function, const char *name)
{
    uint32_t kernel = link_id(self, function.unit, function.id);
    /* An entry point may not be called, so one that is gets a function of its own. */
    if (link_node_of(self, kernel)->is_called)
        kernel = link_wrap_function(self, function);
    /* The entry point names it. Intel's runtime would prefer any other name that it had. */
    link_node_of(self, kernel)->is_named = true;
    write_modes(self, function, kernel);

    buffer *out = &self->sections[SPIRV_ENTRY_POINTS];
    buffer new_name = {0};
    link_append_kernel_name(function.unit, name, &new_name);
    if (!spirv_write_entry_point(out, &self->graph, kernel, buffer_text(&new_name), self->version))
        link_error(self, "the kernel '%s' uses more variables than SPIR-V can list", name);
    out->failed |= new_name.failed;
    buffer_free(&new_name);
}

void link_write_kernels(linker *self, link_unit *unit)
{
    SPIRV_EACH_GLOBAL (entry, &unit->module) {
        if (spirv_is(entry, SpvOpEntryPoint) && !self->stopped)
            write_kernel(self, (link_place){unit, entry[2]}, spirv_string(entry, 3));
    }
}

void link_refuse_recursion(linker *self)
{
    if (self->device && device_allows_recursion(self->device))
        return;
    buffer cycle = {0};
    spirv_graph_find_recursion(&self->graph, &cycle);
    const uint32_t *functions = BUFFER_ITEMS(&cycle, const uint32_t);
    buffer calls = {0};
    for (size_t i = 0; i < BUFFER_COUNT(&cycle, uint32_t); i++) {
        const link_place caller = link_node_of(self, functions[i])->origin;
        buffer_printf(&calls, "'%s' in %s calls ", link_name_of(caller), caller.unit->name);
    }
    if (cycle.failed)
        link_out_of_memory(self);
    else if (cycle.size)
        link_error(self, "OpenCL forbids recursion: %s'%s'", buffer_text(&calls),
                   link_name_of(link_node_of(self, functions[0])->origin));
    buffer_free(&calls);
    buffer_free(&cycle);
}
