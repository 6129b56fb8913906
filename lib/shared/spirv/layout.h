/* The sizes and alignments that OpenCL gives to a module's types. */
#ifndef OCFE_SPIRV_LAYOUT_H
#define OCFE_SPIRV_LAYOUT_H

#include "spirv/notes.h"

typedef struct spirv_layout {
    uint64_t size; /* stops at UINT64_MAX; 0 for a type that has none */
    uint32_t alignment;
} spirv_layout;

/* An array indexed by id, for the caller to free; NULL if memory ran out. */
spirv_layout *spirv_layouts(const spirv_module *module, const spirv_notes *notes);

/* All zeros if `id` is not a type. */
static inline spirv_layout spirv_layout_of(const spirv_module *module, const spirv_layout *layouts,
                                           uint32_t id)
{
    return id < module->bound ? layouts[id] : (spirv_layout){0};
}

static inline uint64_t spirv_add_sizes(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static inline uint64_t spirv_multiply_sizes(uint64_t a, uint64_t b)
{
    return b && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

#endif
