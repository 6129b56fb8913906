/* What the groups of rules share. */
#ifndef OCFE_ENVIRONMENT_CHECKER_H
#define OCFE_ENVIRONMENT_CHECKER_H

#include "environment/environment.h"
#include "spirv/notes.h"

typedef struct checker {
    spirv_module module;
    spirv_notes notes;
    const ocfe_device *device;
    bool is_object;
    ocfe_status status;
    buffer *error;
} checker;

/* A scalar has one lane. For other types, `op` is their own and the rest is 0. */
typedef struct number_type {
    SpvOp op; /* of a lane */
    uint32_t bits;
    uint32_t lanes;
} number_type;

/* checker.c. Only the first rule that is broken is kept. */

void demand(checker *self, bool holds, const char *rule);
/* `lacked` is NULL, or what the device lacks for `subject`. */
void demand_support(checker *self, const char *subject, const char *lacked);
/* The device must have `name`. */
void demand_name(checker *self, const char *subject, const char *name);
/* Sub-groups of any kind. */
void demand_sub_groups(checker *self, const char *subject);

/* `type` may be NULL. */
number_type number_type_of(const checker *self, const uint32_t *type);
number_type type_of_value(const checker *self, uint32_t id);
bool is_integer(number_type type, uint32_t bits, uint32_t lanes);
/* Whether `id` is a constant. A scope or an order that is not cannot be judged. */
bool read_constant(const checker *self, uint32_t id, uint32_t *value);

/* Each passes over the instructions that are not its own. */
void check_declaration(checker *self, const uint32_t *instruction);
void check_synchronization(checker *self, const uint32_t *instruction);
void check_group_instruction(checker *self, const uint32_t *instruction);
void check_image_instruction(checker *self, const uint32_t *instruction);

/* kernels.c */
void check_kernels(checker *self);

/* images.c: the part of environment_lacks that is about mip levels. */
const char *lacks_mip_levels(const ocfe_device *device, const spirv_module *module,
                             const uint32_t *instruction);

#endif
