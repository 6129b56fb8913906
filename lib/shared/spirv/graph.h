/* Which functions and globals of a module refer to which others.
 *
 * Each id has a word of facts, whose bits are the caller's to define. Set them where they hold
 * directly, and then spread them: upwards to learn what a kernel reaches, or downwards to learn
 * which kernels reach a function. */
#ifndef OCFE_SPIRV_GRAPH_H
#define OCFE_SPIRV_GRAPH_H

#include "spirv/reader.h"

typedef struct spirv_graph {
    uint32_t *facts; /* by id */
    buffer references;
} spirv_graph;

/* False if memory ran out. Call spirv_graph_free either way. */
bool spirv_graph_read(spirv_graph *self, const spirv_module *module);
void spirv_graph_free(spirv_graph *self);

/* Gives each id those of the `facts` that hold for anything that it reaches. */
void spirv_graph_spread_up(spirv_graph *self, uint32_t facts);
/* Gives each id those of the `facts` that hold for anything that reaches it. */
void spirv_graph_spread_down(spirv_graph *self, uint32_t facts);

#endif
