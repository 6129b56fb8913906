/* The tables of OpenCL C's built-in names, in the notation of pattern.h. */
#ifndef OCFE_BUILTIN_DECLARATIONS_ROWS_H
#define OCFE_BUILTIN_DECLARATIONS_ROWS_H

#include "device/device.h"

/* What a program must have before it may use a built-in. */
typedef struct builtin_condition {
    /* A requirement (see device/requirement.h) whose terms are extensions and features. */
    const char *needs;
    /* The first OpenCL C version that has it. */
    uint16_t since;
    /* Extensions, joined by +, that strict mode wants enabled, up to version `pragma_before`. */
    const char *pragma;
    uint16_t pragma_before;
    /* It exists only while `pragma` is enabled, in either mode. */
    bool opt_in;
    bool only_cxx;
} builtin_condition;

typedef enum builtin_kind {
    /* `definition` is "result(parameter, ...)". Each type is a name, or a pointer written
     * "[const] [volatile] [~]space name*". A ~ keeps the overload from programs that have the
     * generic address space. The types bring their own conditions. */
    BUILTIN_FUNCTION,
    BUILTIN_MACRO,        /* `definition` is what follows the name in #define */
    BUILTIN_ENUMERATOR,   /* `definition` is "enumeration value" */
    BUILTIN_CLANG,        /* a word or function that Clang implements: only the condition is ours */
    BUILTIN_KEYWORD,      /* the same, where only the lexer can tell of a use */
    BUILTIN_KEYWORD_TYPE, /* the same for a type */
    BUILTIN_BASIC_TYPE,   /* a typedef of the type that Clang names `definition` */
    BUILTIN_SIZE_TYPE,    /* an integer as wide as a pointer; `definition` is "" or "unsigned " */
    BUILTIN_ALIAS,        /* `definition` is another type */
    BUILTIN_VECTOR,       /* `definition` is "element lanes" */
    BUILTIN_COMPLEX,      /* `definition` is the element */
    BUILTIN_ATOMIC,       /* `definition` is the element */
    BUILTIN_STRUCT,       /* `definition` is "type name;type name[length];..." */
    BUILTIN_ENUM
} builtin_kind;

typedef enum builtin_effects {
    BUILTIN_ANY_EFFECT,
    BUILTIN_READS, /* only reads memory */
    BUILTIN_CONST  /* depends on its arguments alone */
} builtin_effects;

typedef struct builtin_row {
    const char *names; /* patterns, separated by spaces */
    const char *definition;
    builtin_kind kind;
    builtin_effects effects;
    builtin_condition condition;
    /* If set, the translator lowers the function only on devices that meet this requirement.
     * Elsewhere it is the import "__ocfe:name:result:parameter:...". */
    const char *native_when;
    /* Set to make a call an error for this reason. */
    const char *refusal;
    /* A program that declares a function of this name has its own alone, not a further overload. */
    bool gives_way;
} builtin_row;

#define LIBRARY_PREFIX "__ocfe:"

typedef struct builtin_table {
    const builtin_row *rows;
    size_t count;
} builtin_table;

extern const builtin_table builtin_types, builtin_constants, builtin_math_functions,
    builtin_memory_functions, builtin_image_functions, builtin_group_functions,
    builtin_vendor_functions, builtin_avc_functions, builtin_matrix_functions,
    builtin_ocfe_functions;
/* All of those, then NULL. */
extern const builtin_table *const builtin_tables[];

/* Of `write_only image3d_t` and `read_write image3d_t`, beside the conditions of those words. */
extern const builtin_condition builtin_3d_write_condition;

#define ANY_SUB_GROUPS "(cl_khr_subgroups|" SUB_GROUPS ")"
#define AVC_MOTION_ESTIMATION "cl_intel_device_side_avc_motion_estimation"
#define IMAGES "__opencl_c_images"
#define INT64_ATOMICS "cl_khr_int64_base_atomics+cl_khr_int64_extended_atomics"

#endif
