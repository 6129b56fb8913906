#include "spirv/graph.h"

#include <stdlib.h>

typedef struct reference {
    uint32_t user, used;
} reference;

/* While the graph is read, `facts` holds the last user of each id, so that none is listed twice. */
static void add_references(spirv_graph *self, const spirv_module *module, uint32_t user,
                           const uint32_t *instruction)
{
    spirv_ids ids = spirv_ids_of(module, instruction);
    for (uint32_t at; (at = spirv_next_id(&ids));) {
        const uint32_t used = instruction[at];
        const uint32_t *definition = spirv_definition(module, used);
        if (!definition || used == user || self->facts[used] == user ||
            (definition >= module->functions && !spirv_is(definition, SpvOpFunction)))
            continue;
        self->facts[used] = user;
        BUFFER_PUSH(&self->references, reference, {user, used});
    }
}

bool spirv_graph_read(spirv_graph *self, const spirv_module *module)
{
    *self = (spirv_graph){.facts = calloc(module->bound, sizeof *self->facts)};
    if (!self->facts)
        return false;
    uint32_t user = 0;
    SPIRV_EACH (instruction, module) {
        if (instruction < module->functions || spirv_is(instruction, SpvOpFunction))
            user = spirv_result(instruction);
        if (user && !spirv_is_debug_information(module, instruction))
            add_references(self, module, user, instruction);
    }
    for (uint32_t id = 0; id < module->bound; id++)
        self->facts[id] = 0;
    return !self->references.failed;
}

void spirv_graph_free(spirv_graph *self)
{
    free(self->facts);
    buffer_free(&self->references);
    *self = (spirv_graph){0};
}

/* Sweeps go to and fro, so a chain takes one whether callees precede their callers or follow. */
static void spread(spirv_graph *self, uint32_t facts, bool upwards)
{
    const reference *references = BUFFER_ITEMS(&self->references, const reference);
    const size_t count = BUFFER_COUNT(&self->references, reference);
    for (bool changed = true, forwards = true; changed; forwards = !forwards) {
        changed = false;
        for (size_t i = 0; i < count; i++) {
            const reference edge = references[forwards ? i : count - 1 - i];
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
