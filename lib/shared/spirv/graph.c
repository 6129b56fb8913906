#include "spirv/graph.h"

#include "spirv/writer.h"

#include <stdlib.h>
#include <string.h>

enum {
    CALLEE = 3,                  /* a word of OpFunctionCall */
    STORAGE_CLASS = 3,           /* a word of OpVariable */
    FULL_INTERFACE_VERSION = 140 /* from here on an entry point lists every variable it uses */
};

typedef enum node_kind {
    NODE_NONE,
    NODE_FUNCTION,
    NODE_INPUT,
    NODE_VARIABLE,
    NODE_CONSTANT
} node_kind;

typedef struct node {
    node_kind kind;
    uint32_t first, end; /* what it refers to, in `references` */
    uint32_t last_user, last_caller;
    uint32_t walk; /* the last one that came by */
} node;

static node *node_of(const spirv_graph *self, uint32_t id)
{
    return BUFFER_ITEMS(&self->nodes, node) + id;
}

static spirv_reference *reference_at(const spirv_graph *self, uint32_t index)
{
    return BUFFER_ITEMS(&self->references, spirv_reference) + index;
}

bool spirv_graph_has(const spirv_graph *self, uint32_t id)
{
    return id * sizeof(node) < self->nodes.size && node_of(self, id)->kind != NODE_NONE;
}

/* False if memory ran out. */
static bool add_node(spirv_graph *self, uint32_t id, node_kind kind)
{
    const size_t needed = (id + 1) * sizeof(node);
    if (needed > self->nodes.size) {
        const size_t missing = needed - self->nodes.size;
        void *added = buffer_extend(&self->nodes, missing);
        if (!added)
            return false;
        memset(added, 0, missing);
    }
    if (node_of(self, id)->kind == NODE_NONE)
        node_of(self, id)->kind = kind;
    return true;
}

void spirv_graph_define(spirv_graph *self, uint32_t id, const uint32_t *definition)
{
    if (spirv_is(definition, SpvOpFunction))
        add_node(self, id, NODE_FUNCTION);
    else if (spirv_is(definition, SpvOpVariable))
        add_node(self, id,
                 definition[STORAGE_CLASS] == SpvStorageClassInput ? NODE_INPUT : NODE_VARIABLE);
}

static bool is_new(const spirv_graph *self, spirv_reference reference)
{
    if (!spirv_graph_has(self, reference.used))
        return false;
    const node *used = node_of(self, reference.used);
    return (reference.is_call ? used->last_caller : used->last_user) != reference.user;
}

void spirv_graph_add(spirv_graph *self, spirv_reference reference)
{
    if (!is_new(self, reference) || !add_node(self, reference.user, NODE_CONSTANT))
        return;
    node *user = node_of(self, reference.user);
    node *used = node_of(self, reference.used);
    used->last_user = reference.user;
    if (reference.is_call)
        used->last_caller = reference.user;
    if (!user->end)
        user->first = (uint32_t)BUFFER_COUNT(&self->references, spirv_reference);
    BUFFER_PUSH(&self->references, spirv_reference, reference);
    user->end = (uint32_t)BUFFER_COUNT(&self->references, spirv_reference);
}

/* Few statements add a reference, and looking at all words is quicker than telling the ids. */
static bool may_refer(const spirv_graph *self, uint32_t function, const uint32_t *statement)
{
    const bool is_call = spirv_is(statement, SpvOpFunctionCall);
    for (uint32_t at = 1; at < spirv_length(statement); at++) {
        if (is_new(self, (spirv_reference){function, statement[at], is_call}))
            return true;
    }
    return false;
}

static void read_references(spirv_graph *self, const spirv_module *module, uint32_t user,
                            const uint32_t *instruction)
{
    if (!user || spirv_is_debug_information(module, instruction))
        return;
    const uint32_t result_at = spirv_result_index(instruction);
    spirv_ids ids = spirv_ids_of(module, instruction);
    for (uint32_t at; (at = spirv_next_id(&ids));) {
        if (at == result_at)
            continue;
        /* The translator may use a constant before it defines it, and that may hold an address. */
        const uint32_t *used = spirv_definition(module, instruction[at]);
        if (used && used > instruction && used < module->functions && spirv_result_index(used) == 2)
            add_node(self, instruction[at], NODE_CONSTANT);
        const bool is_call = spirv_is(instruction, SpvOpFunctionCall) && at == CALLEE;
        spirv_graph_add(self, (spirv_reference){user, instruction[at], is_call});
    }
}

bool spirv_graph_read(spirv_graph *self, const spirv_module *module)
{
    *self = (spirv_graph){.facts = calloc(module->bound, sizeof *self->facts)};
    SPIRV_EACH (instruction, module) {
        if (spirv_is(instruction, SpvOpFunction) ||
            (spirv_is(instruction, SpvOpVariable) && instruction < module->functions))
            spirv_graph_define(self, instruction[2], instruction);
    }
    SPIRV_EACH_GLOBAL (global, module)
        read_references(self, module, spirv_result(global), global);
    uint32_t function = 0;
    SPIRV_EACH_BETWEEN (statement, module->functions, module->end) {
        if (spirv_is(statement, SpvOpFunction))
            function = statement[2];
        else if (may_refer(self, function, statement))
            read_references(self, module, function, statement);
    }
    return self->facts && !spirv_graph_failed(self);
}

bool spirv_graph_failed(const spirv_graph *self)
{
    return self->nodes.failed || self->references.failed || self->reached.failed;
}

void spirv_graph_free(spirv_graph *self)
{
    free(self->facts);
    buffer_free(&self->nodes);
    buffer_free(&self->references);
    buffer_free(&self->reached);
    *self = (spirv_graph){0};
}

/* Sweeps go to and fro, so a chain takes one whether callees precede their callers or follow. */
static void spread(spirv_graph *self, uint32_t facts, bool upwards)
{
    const uint32_t count = (uint32_t)BUFFER_COUNT(&self->references, spirv_reference);
    for (bool changed = true, forwards = true; changed; forwards = !forwards) {
        changed = false;
        for (uint32_t i = 0; i < count; i++) {
            const spirv_reference edge = *reference_at(self, forwards ? i : count - 1 - i);
            const uint32_t given = self->facts[upwards ? edge.used : edge.user] & facts;
            uint32_t *receiver = &self->facts[upwards ? edge.user : edge.used];
            changed |= (given & ~*receiver) != 0;
            *receiver |= given;
        }
    }
}

void spirv_graph_spread_up(spirv_graph *self, uint32_t facts)
{
    spread(self, facts, true);
}

void spirv_graph_spread_down(spirv_graph *self, uint32_t facts)
{
    spread(self, facts, false);
}

static void reach(spirv_graph *self, uint32_t id)
{
    if (node_of(self, id)->walk != self->last_walk)
        spirv_write_word(&self->reached, id);
    node_of(self, id)->walk = self->last_walk;
}

const buffer *spirv_graph_reach(spirv_graph *self, uint32_t function)
{
    self->last_walk++;
    buffer_truncate(&self->reached, 0);
    if (spirv_graph_has(self, function))
        reach(self, function);
    for (size_t i = 0; i < BUFFER_COUNT(&self->reached, uint32_t); i++) {
        const node *user = node_of(self, BUFFER_ITEMS(&self->reached, uint32_t)[i]);
        for (uint32_t at = user->first; at < user->end; at++)
            reach(self, reference_at(self, at)->used);
    }
    return &self->reached;
}

bool spirv_write_entry_point(buffer *out, spirv_graph *graph, uint32_t kernel, const char *name,
                             uint32_t version)
{
    const size_t start = spirv_begin(out, SpvOpEntryPoint);
    spirv_write_word(out, SpvExecutionModelKernel);
    spirv_write_word(out, kernel);
    spirv_write_string(out, name);
    const buffer *reached = spirv_graph_reach(graph, kernel);
    for (size_t i = 0; i < BUFFER_COUNT(reached, uint32_t); i++) {
        const uint32_t id = BUFFER_ITEMS(reached, const uint32_t)[i];
        const node_kind kind = node_of(graph, id)->kind;
        if (kind == NODE_INPUT || (kind == NODE_VARIABLE && version >= FULL_INTERFACE_VERSION))
            spirv_write_word(out, id);
    }
    out->failed |= spirv_graph_failed(graph);
    return spirv_end(out, start);
}

/* A function on the path of the search for recursion. */
typedef struct caller {
    uint32_t function;
    uint32_t next; /* in `references` */
} caller;

/* Follows the calls from the last function of `path`. Gives a function that they lead back to while
 * it is on the path, or 0. */
static uint32_t search_calls(spirv_graph *self, buffer *path, uint32_t on_path, uint32_t cleared)
{
    while (path->size) {
        caller *top = BUFFER_ITEMS(path, caller) + BUFFER_COUNT(path, caller) - 1;
        node *function = node_of(self, top->function);
        if (top->next == function->end) {
            function->walk = cleared;
            buffer_truncate(path, path->size - sizeof *top);
            continue;
        }
        function->walk = on_path;
        const spirv_reference *call = reference_at(self, top->next++);
        const node *callee = node_of(self, call->used);
        if (!call->is_call || callee->kind != NODE_FUNCTION || callee->walk == cleared)
            continue;
        if (callee->walk == on_path)
            return call->used;
        BUFFER_PUSH(path, caller, {call->used, callee->first});
    }
    return 0;
}

void spirv_graph_find_recursion(spirv_graph *self, buffer *cycle)
{
    const uint32_t on_path = ++self->last_walk;
    const uint32_t cleared = ++self->last_walk;
    buffer path = {0};
    uint32_t repeated = 0;
    for (uint32_t root = 1; root < BUFFER_COUNT(&self->nodes, node) && !repeated; root++) {
        if (node_of(self, root)->kind != NODE_FUNCTION)
            continue;
        BUFFER_PUSH(&path, caller, {root, node_of(self, root)->first});
        repeated = search_calls(self, &path, on_path, cleared);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&path, caller); i++) {
        const uint32_t function = BUFFER_ITEMS(&path, caller)[i].function;
        if (cycle->size || function == repeated)
            spirv_write_word(cycle, function);
    }
    cycle->failed |= path.failed;
    buffer_free(&path);
}
