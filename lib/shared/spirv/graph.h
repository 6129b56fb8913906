/* Which functions, global variables and constants that hold addresses refer to which others. Types
 * and other constants lead nowhere, and are left out.
 *
 * A graph that was read from a module has a word of facts for each id, whose bits are the caller's
 * to define. Set them where they hold directly, and then spread them: upwards to learn what a
 * kernel reaches, or downwards to learn which kernels reach a function. */
#ifndef OCFE_SPIRV_GRAPH_H
#define OCFE_SPIRV_GRAPH_H

#include "spirv/reader.h"

typedef struct spirv_reference {
    uint32_t user, used;
    bool is_call;
} spirv_reference;

/* A zeroed graph is empty. As with a buffer, a failed allocation sticks and is checked once. */
typedef struct spirv_graph {
    uint32_t *facts; /* by id */
    buffer nodes, references, reached;
    uint32_t last_walk;
} spirv_graph;

/* False if memory ran out. Call spirv_graph_free either way. */
bool spirv_graph_read(spirv_graph *self, const spirv_module *module);
bool spirv_graph_failed(const spirv_graph *self);
void spirv_graph_free(spirv_graph *self);

/* For a module that is still being written. Functions and global variables are defined before
 * their first use, and all the references of one user are added in a row. */
void spirv_graph_define(spirv_graph *self, uint32_t id, const uint32_t *definition);
/* Whether a reference to `id` belongs in the graph. */
bool spirv_graph_has(const spirv_graph *self, uint32_t id);
void spirv_graph_add(spirv_graph *self, spirv_reference reference);

/* Gives each id those of the `facts` that hold for anything that it reaches. */
void spirv_graph_spread_up(spirv_graph *self, uint32_t facts);
/* Gives each id those of the `facts` that hold for anything that reaches it. */
void spirv_graph_spread_down(spirv_graph *self, uint32_t facts);

/* The ids of a function and of all that it reaches, nearest first; valid until the next call. */
const buffer *spirv_graph_reach(spirv_graph *self, uint32_t function);
/* Fills the empty `cycle` with the ids of functions that call each other in turn, if any do. */
void spirv_graph_find_recursion(spirv_graph *self, buffer *cycle);

/* Writes an OpEntryPoint with the variables that `version` wants listed. False if too many. */
bool spirv_write_entry_point(buffer *out, spirv_graph *graph, uint32_t kernel, const char *name,
                             uint32_t version);

#endif
