/* What needs the whole call graph: entry points with their interfaces, and the ban on recursion. */
#include "link/linker.h"

enum {
    FULL_INTERFACE_VERSION = 140 /* from here on an entry point lists every variable it uses */
};

/* The marks of the search for recursion. The walks for interfaces mark with ids, which are less. */
static const uint32_t ON_PATH = UINT32_MAX;
static const uint32_t CLEARED = UINT32_MAX - 1;

static const link_edge *edge_at(const linker *self, uint32_t link)
{
    return link ? BUFFER_ITEMS(&self->edges, const link_edge) + link - 1 : NULL;
}

static void write_interface(linker *self, uint32_t kernel, buffer *out)
{
    buffer reached = {0};
    spirv_write_word(&reached, kernel);
    for (size_t i = 0; i < BUFFER_COUNT(&reached, uint32_t); i++) {
        const uint32_t id = BUFFER_ITEMS(&reached, uint32_t)[i];
        const link_node *node = link_node_of(self, id);
        if (node->is_input || (node->is_variable && self->version >= FULL_INTERFACE_VERSION))
            spirv_write_word(out, id);
        for (const link_edge *edge = edge_at(self, node->edges); edge;
             edge = edge_at(self, edge->next)) {
            link_node *next = link_node_of(self, edge->to);
            if (next->mark != kernel)
                spirv_write_word(&reached, edge->to);
            next->mark = kernel;
        }
    }
    if (reached.failed)
        link_out_of_memory(self);
    buffer_free(&reached);
}

static void write_modes(linker *self, link_place function, uint32_t kernel)
{
    buffer *out = &self->sections[SECTION_EXECUTION_MODES];
    SPIRV_EACH_NOTE (note, &function.unit->notes, function.id) {
        if (!spirv_is(note->instruction, SpvOpExecutionMode) &&
            !spirv_is(note->instruction, SpvOpExecutionModeId))
            continue;
        const size_t start =
            link_copy(self, function.unit, note->instruction, SECTION_EXECUTION_MODES, 0);
        if (!self->stopped)
            BUFFER_ITEMS(out, uint32_t)[start + 1] = kernel;
        link_drop_repeat(self, SECTION_EXECUTION_MODES, start);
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

    buffer *out = &self->sections[SECTION_ENTRY_POINTS];
    const size_t start = spirv_begin(out, SpvOpEntryPoint);
    spirv_write_word(out, SpvExecutionModelKernel);
    spirv_write_word(out, kernel);
    link_write_kernel_name(function.unit, name, out);
    write_interface(self, kernel, out);
    if (!spirv_end(out, start))
        link_error(self, "the kernel '%s' uses more variables than SPIR-V can list", name);
}

void link_write_kernels(linker *self, link_unit *unit)
{
    SPIRV_EACH_GLOBAL (entry, &unit->module) {
        if (spirv_is(entry, SpvOpEntryPoint) && !self->stopped)
            write_kernel(self, (link_place){unit, entry[2]}, spirv_string(entry, 3));
    }
}

typedef struct call {
    uint32_t function;
    uint32_t next_edge;
} call;

static void report_recursion(linker *self, const buffer *path, uint32_t function)
{
    buffer cycle = {0};
    for (size_t i = 0; i < BUFFER_COUNT(path, call); i++) {
        const uint32_t caller = BUFFER_ITEMS(path, const call)[i].function;
        const link_place place = link_node_of(self, caller)->origin;
        if (cycle.size || caller == function)
            buffer_printf(&cycle, "'%s' in %s calls ", link_name_of(place), place.unit->name);
    }
    link_error(self, "OpenCL forbids recursion: %s'%s'", buffer_text(&cycle),
               link_name_of(link_node_of(self, function)->origin));
    buffer_free(&cycle);
}

/* False after a report. */
static bool enter(linker *self, buffer *path, uint32_t function)
{
    link_node *node = link_node_of(self, function);
    if (node->mark == ON_PATH) {
        report_recursion(self, path, function);
        return false;
    }
    if (node->is_function && node->mark != CLEARED) {
        node->mark = ON_PATH;
        BUFFER_PUSH(path, call, {function, node->edges});
    }
    return !path->failed;
}

static bool search_calls(linker *self, buffer *path, uint32_t root)
{
    bool going = enter(self, path, root);
    while (going && path->size) {
        call *top = BUFFER_ITEMS(path, call) + BUFFER_COUNT(path, call) - 1;
        const link_edge *edge = edge_at(self, top->next_edge);
        if (edge) {
            top->next_edge = edge->next;
            going = !edge->is_call || enter(self, path, edge->to);
        } else {
            link_node_of(self, top->function)->mark = CLEARED;
            buffer_truncate(path, path->size - sizeof *top);
        }
    }
    return going;
}

void link_refuse_recursion(linker *self)
{
    buffer path = {0};
    uint32_t id = 1;
    while (id < BUFFER_COUNT(&self->nodes, link_node) && search_calls(self, &path, id))
        id++;
    if (path.failed)
        link_out_of_memory(self);
    buffer_free(&path);
}
