/* What the workarounds share. Each has a quick test of a module's outline, which every build for
 * its driver pays for, and an edit that runs only if the test passes. */
#ifndef OCFE_WORKAROUNDS_PASS_H
#define OCFE_WORKAROUNDS_PASS_H

#include "device/device.h"
#include "spirv/edit.h"
#include "spirv/graph.h"

typedef struct pass {
    device_driver driver;
    spirv_editor edit;
    spirv_graph graph; /* if the workaround's row asks for it */
    buffer *imports, *errors;
    bool runs_again; /* set by an edit that has more to do on its own output */
} pass;

/* workarounds.c */

/* A call of the library's function `family`_`name`, which takes one argument or none. */
typedef struct library_call {
    const char *name;
    const char *result_type, *argument_type; /* as OpenCL C spells them */
    uint32_t result_type_id, result;
    uint32_t argument_type_id, argument;
} library_call;

void write_library_call(pass *self, buffer *out, const char *family, library_call call);

/* The SpvBuiltIn that the variable `id` stands for, or SpvBuiltInMax. */
SpvBuiltIn builtin_of(const pass *self, uint32_t id);

/* NULL if the function has no body. */
const uint32_t *first_label_of(const uint32_t *function);

/* sub_group_operations.c */

typedef enum sub_group_use {
    SUB_GROUP_UNAFFECTED, /* it means the same in any slice of a sub-group */
    SUB_GROUP_EMULABLE,
    SUB_GROUP_NOT_EMULABLE
} sub_group_use;

sub_group_use sub_group_use_of(const pass *self, const uint32_t *instruction);
/* Writes what replaces `original`, which must be emulable. `copy` is the same instruction with the
 * ids that the new one is to have, and may be changed. */
void write_emulation(pass *self, buffer *out, const char *family, const uint32_t *original,
                     uint32_t *copy);

/* The workarounds, one to a file. */

bool has_initialisers(const spirv_module *outline, device_driver driver);
void refuse_constant_addresses(pass *self);

bool may_have_irreducible_loops(const spirv_module *outline, device_driver driver);
void reduce_loops(pass *self);

bool has_copy_fence(const spirv_module *outline, device_driver driver);
void order_copies(pass *owner);

bool may_have_outlined_sub_groups(const spirv_module *outline, device_driver driver);
void inline_sub_group_functions(pass *self);

bool may_have_odd_sub_groups(const spirv_module *outline, device_driver driver);
void emulate_odd_sub_groups(pass *self);

bool has_wrong_queries(const spirv_module *outline, device_driver driver);
void compute_wrong_queries(pass *self);

bool may_have_lost_negations(const spirv_module *outline, device_driver driver);
void protect_negations(pass *self);

bool may_have_event_parameters(const spirv_module *outline, device_driver driver);
void wrap_event_parameters(pass *self);

bool may_have_mad(const spirv_module *outline, device_driver driver);
void replace_mad_with_fmuladd(pass *self);

bool can_annotate(const spirv_module *outline, device_driver driver);
void align_stacks(pass *self);

#endif
