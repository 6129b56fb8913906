/* Built-in types, and the keywords that a device may lack. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define ENQUEUE {"__opencl_c_device_enqueue", 200}
#define PIPES {"__opencl_c_pipes", 200}
#define GENERIC {GENERIC_SPACE, 200}
#define MSAA {"cl_khr_gl_msaa_sharing", .pragma = "cl_khr_gl_msaa_sharing"}
#define WIDE_ATOMIC {INT64_ATOMICS, 200, INT64_ATOMICS}

static const builtin_row rows[] = {
    {"void bool char short int float", "", BUILTIN_KEYWORD_TYPE},
    {"long", "", BUILTIN_KEYWORD_TYPE, .gate = {"__opencl_c_int64"}},
    {"half", "", BUILTIN_KEYWORD_TYPE, .gate = {"cl_khr_fp16"}},
    {"double", "", BUILTIN_KEYWORD_TYPE, .gate = {"cl_khr_fp64", 0, "cl_khr_fp64", 120}},
    {"uchar", "unsigned char", BUILTIN_BASIC_TYPE},
    {"ushort", "unsigned short", BUILTIN_BASIC_TYPE},
    {"uint", "unsigned int", BUILTIN_BASIC_TYPE},
    {"ulong", "unsigned long", BUILTIN_BASIC_TYPE, .gate = {"__opencl_c_int64"}},
    {"size_t uintptr_t", "unsigned ", BUILTIN_SIZE_TYPE},
    {"ptrdiff_t intptr_t", "", BUILTIN_SIZE_TYPE},
    {"$T$V", "$T $V", BUILTIN_VECTOR},

    {"event_t", "event_t", BUILTIN_BASIC_TYPE},
    {"cl_mem_fence_flags", "uint", BUILTIN_ALIAS},
    {"generic __generic", "", BUILTIN_CLANG, .gate = GENERIC},

    {"memory_order memory_scope", "", BUILTIN_ENUM, .gate = {.since = 200}},
    {"atomic_$Uint", "$Uint", BUILTIN_ATOMIC, .gate = {.since = 200}},
    {"atomic_flag", "int", BUILTIN_ATOMIC, .gate = {.since = 200}},
    {"atomic_float", "float", BUILTIN_ATOMIC, .gate = {.since = 200}},
    {"atomic_half", "half", BUILTIN_ATOMIC, .gate = {"cl_ext_float_atomics", 200}},
    {"atomic_$Ulong", "$Ulong", BUILTIN_ATOMIC, .gate = WIDE_ATOMIC},
    {"atomic_double", "double", BUILTIN_ATOMIC, .gate = WIDE_ATOMIC},
    /* These two gates hold only where pointers have 64 bits. */
    {"atomic_size_t atomic_uintptr_t", "size_t", BUILTIN_ATOMIC, .gate = WIDE_ATOMIC},
    {"atomic_ptrdiff_t atomic_intptr_t", "ptrdiff_t", BUILTIN_ATOMIC, .gate = WIDE_ATOMIC},

    {"pipe", "", BUILTIN_CLANG, .gate = PIPES},
    {"reserve_id_t", "reserve_id_t", BUILTIN_BASIC_TYPE, .gate = PIPES},
    {"queue_t", "queue_t", BUILTIN_BASIC_TYPE, .gate = ENQUEUE},
    {"clk_event_t", "clk_event_t", BUILTIN_BASIC_TYPE, .gate = ENQUEUE},
    {"kernel_enqueue_flags_t clk_profiling_info", "int", BUILTIN_ALIAS, .gate = ENQUEUE},
    {"ndrange_t", "uint workDimension;size_t globalWorkOffset[3];size_t globalWorkSize[3];"
                  "size_t localWorkSize[3];", BUILTIN_STRUCT, .gate = ENQUEUE},

    {"sampler_t", "sampler_t", BUILTIN_BASIC_TYPE, .gate = {IMAGES}},
    {"image1d{,_array,_buffer}_t image2d{,_array}_t image3d_t", "", BUILTIN_CLANG,
     .gate = {IMAGES}},
    {"$Y_depth_t", "", BUILTIN_CLANG, .gate = {"cl_khr_depth_images"}},
    {"$Y_msaa{,_depth}_t", "", BUILTIN_CLANG, .gate = MSAA},
    {"{,__}read_only {,__}write_only", "", BUILTIN_CLANG},
    {"{,__}read_write", "", BUILTIN_CLANG, .gate = {"__opencl_c_read_write_images", 200}},
};
/* clang-format on */

const builtin_table builtin_types = {rows, COUNT_OF(rows)};

const builtin_gate builtin_3d_write_gate = {"cl_khr_3d_image_writes", 0, "cl_khr_3d_image_writes",
                                            200, false};
