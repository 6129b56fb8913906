/* Requirements: what an extension, a built-in or a capability asks of a device.
 *
 * Terms are joined by + (and) and | (or), with no spaces. + binds more tightly, so "a+b|c" is
 * "(a+b)|c", and brackets group. NULL and "" are always met. A term is one of these:
 *
 *   cl_khr_fp16, __opencl_c_pipes   an extension or a feature
 *   SPV_KHR_shader_clock            a SPIR-V extension
 *   2.1, SPIR-V_1.3                 at least that version of OpenCL, or of SPIR-V
 *   EMBEDDED_PROFILE                that profile
 *   never                           no device meets it
 *
 * All come from ocfe's own tables, which test/frontend/tables.c checks. */
#ifndef OCFE_DEVICE_REQUIREMENT_H
#define OCFE_DEVICE_REQUIREMENT_H

#include <ocfe/device.h>

#define NEVER "never"
/* Sub-groups of either kind. */
#define SUB_GROUPS "__opencl_c_subgroups|cl_intel_subgroups"
#define GENERIC_SPACE "__opencl_c_generic_address_space"
#define GLOBAL_VARIABLES "__opencl_c_program_scope_global_variables"
#define CXX_FOR_OPENCL "cl_ext_cxx_for_opencl"
#define CLANG_PREFIX "__cl_clang_"
#define FUNCTION_POINTERS "__cl_clang_function_pointers"
#define BLOCK_IO_2D "cl_intel_subgroup_2d_block_io"
#define MATRIX_PRODUCTS "cl_intel_subgroup_matrix_multiply_accumulate"
#define SPLIT_MATRIX_PRODUCTS "cl_intel_subgroup_split_matrix_multiply_accumulate"
#define TF32_MATRIX_PRODUCTS MATRIX_PRODUCTS "_tf32"

typedef enum requirement_kind {
    REQUIREMENT_TERM,
    REQUIREMENT_ALL = '+',
    REQUIREMENT_ANY = '|'
} requirement_kind;

/* A whole requirement or a part of one, without its outer brackets. It borrows the text. */
typedef struct requirement {
    requirement_kind kind;
    const char *text;
    size_t length;
} requirement;

requirement requirement_read(const char *text);
/* Takes the next part off `rest`; false when none is left. A term is its own only part. */
bool requirement_take(requirement *rest, requirement *part);
/* The row that a term names, or NULL. */
const ocfe_extension *requirement_extension(requirement term);

bool device_meets(const ocfe_device *device, const char *text);
bool device_meets_part(const ocfe_device *device, requirement part);

#endif
