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
    {"long", "", BUILTIN_KEYWORD_TYPE, .condition = {"__opencl_c_int64"}},
    {"half", "", BUILTIN_KEYWORD_TYPE, .condition = {"cl_khr_fp16"}},
    {"double", "", BUILTIN_KEYWORD_TYPE, .condition = {"cl_khr_fp64", 0, "cl_khr_fp64", 120}},
    {"uchar", "unsigned char", BUILTIN_BASIC_TYPE},
    {"ushort", "unsigned short", BUILTIN_BASIC_TYPE},
    {"uint", "unsigned int", BUILTIN_BASIC_TYPE},
    {"ulong", "unsigned long", BUILTIN_BASIC_TYPE, .condition = {"__opencl_c_int64"}},
    {"size_t uintptr_t", "unsigned ", BUILTIN_SIZE_TYPE},
    {"ptrdiff_t intptr_t", "", BUILTIN_SIZE_TYPE},
    {"<scalar><lanes>", "<scalar> <lanes>", BUILTIN_VECTOR},

    {"event_t", "event_t", BUILTIN_BASIC_TYPE},
    {"cl_mem_fence_flags", "uint", BUILTIN_ALIAS},
    {"generic __generic", "", BUILTIN_KEYWORD, .condition = GENERIC},

    {"memory_order memory_scope", "", BUILTIN_ENUM, .condition = {.since = 200}},
    {"atomic_<sign>int", "<sign>int", BUILTIN_ATOMIC, .condition = {.since = 200}},
    {"atomic_flag", "int", BUILTIN_ATOMIC, .condition = {.since = 200}},
    {"atomic_float", "float", BUILTIN_ATOMIC, .condition = {.since = 200}},
    {"atomic_half", "half", BUILTIN_ATOMIC, .condition = {"cl_ext_float_atomics", 200}},
    {"atomic_<sign>long", "<sign>long", BUILTIN_ATOMIC, .condition = WIDE_ATOMIC},
    {"atomic_double", "double", BUILTIN_ATOMIC, .condition = WIDE_ATOMIC},
    /* These two conditions hold only where pointers have 64 bits. */
    {"atomic_size_t atomic_uintptr_t", "size_t", BUILTIN_ATOMIC, .condition = WIDE_ATOMIC},
    {"atomic_ptrdiff_t atomic_intptr_t", "ptrdiff_t", BUILTIN_ATOMIC, .condition = WIDE_ATOMIC},

    {"pipe", "", BUILTIN_KEYWORD, .condition = PIPES},
    {"reserve_id_t", "reserve_id_t", BUILTIN_BASIC_TYPE, .condition = PIPES},
    {"queue_t", "queue_t", BUILTIN_BASIC_TYPE, .condition = ENQUEUE},
    {"clk_event_t", "clk_event_t", BUILTIN_BASIC_TYPE, .condition = ENQUEUE},
    {"kernel_enqueue_flags_t clk_profiling_info", "int", BUILTIN_ALIAS, .condition = ENQUEUE},
    {"ndrange_t", "uint workDimension;size_t globalWorkOffset[3];size_t globalWorkSize[3];"
                  "size_t localWorkSize[3];", BUILTIN_STRUCT, .condition = ENQUEUE},

    {"sampler_t", "sampler_t", BUILTIN_BASIC_TYPE, .condition = {IMAGES}},
    {"image1d{,_array,_buffer}_t image2d{,_array}_t image3d_t", "", BUILTIN_KEYWORD,
     .condition = {IMAGES}},
    {"<image2d>_depth_t", "", BUILTIN_KEYWORD, .condition = {"cl_khr_depth_images"}},
    {"<image2d>_msaa{,_depth}_t", "", BUILTIN_KEYWORD, .condition = MSAA},
    {"{,__}read_only", "", BUILTIN_CLANG},
    {"{,__}write_only", "", BUILTIN_KEYWORD},
    {"{,__}read_write", "", BUILTIN_KEYWORD, .condition = {"__opencl_c_read_write_images", 200}},
};
/* clang-format on */

const builtin_table builtin_types = {rows, COUNT_OF(rows)};

const builtin_condition builtin_3d_write_condition = {"cl_khr_3d_image_writes", 0,
                                                      "cl_khr_3d_image_writes", 200, false};
