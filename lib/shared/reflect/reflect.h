/* What the parts of reflection share. It runs in the host, on bytes from anywhere. */
#ifndef OCFE_REFLECT_REFLECT_H
#define OCFE_REFLECT_REFLECT_H

#include "spirv/graph.h"
#include "spirv/layout.h"
#include "spirv/table.h"

#include <ocfe/module.h>

struct ocfe_module {
    buffer words;             /* names point into these */
    buffer kernels;           /* ocfe_kernel */
    buffer constants;         /* ocfe_constant */
    buffer places;            /* reflect_place, in the order of `constants` */
    buffer blocks;            /* void *: the other memory that the records point to */
    spirv_table kernel_names; /* to an index into `kernels` plus 1 */
    ocfe_needs needs;
};

/* Where a specialisation constant is defined. */
typedef struct reflect_place {
    uint32_t id;
    uint32_t offset;
} reflect_place;

/* The state of one ocfe_module_reflect. */
typedef struct reflector {
    ocfe_module *out;
    buffer *error;
    spirv_module module;
    spirv_notes notes;
    spirv_layout *layouts;
    spirv_graph graph;   /* usage.c defines its facts */
    spirv_table strings; /* see reflect_string */
    size_t arg_budget;
    bool out_of_memory;
} reflector;

/* reflector.c */

/* Zeroed memory that lives as long as the module; NULL on failure. */
void *reflect_allocate(reflector *self, size_t count, size_t size);
/* Moves `text` into the module; "" on failure. */
const char *reflect_keep_text(reflector *self, buffer *text);
void reflect_index_strings(reflector *self);
/* The rest of the OpString "TOPIC.KERNEL.rest", which is how source text travels; or NULL. */
const char *reflect_string(reflector *self, const char *topic, const char *kernel);

/* module.c */

void reflect_explain(ocfe_module_error *error, const char *message);

/* needs.c */

void reflect_needs(reflector *self);

/* kernel.c */

ocfe_status reflect_kernel(reflector *self, const uint32_t *entry_point);

/* arguments.c */

ocfe_status reflect_arguments(reflector *self, const uint32_t *function, ocfe_kernel *kernel);

/* type_name.c */

void reflect_name_type(const reflector *self, uint32_t type, buffer *name);

/* usage.c */

ocfe_status reflect_scan_usage(reflector *self);
/* Sets the kernel's local memory, features, indirect access and limits on sub-groups. */
void reflect_usage(reflector *self, const uint32_t *function, ocfe_kernel *kernel);

/* constants.c */

ocfe_status reflect_constants(reflector *self);

#endif
