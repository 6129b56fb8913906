/* What ocfe adds to OpenCL C: specialisation constants, and what its own pragmas declare. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define OWN(extension, more) .condition = {extension more, .pragma = extension, .opt_in = true}
#define MASKS OWN("cl_ocfe_sub_group_mask", "")
#define COMPLEX OWN("cl_ocfe_complex_algorithms", "")
#define SUB_GROUP_COMPLEX OWN("cl_ocfe_complex_algorithms", "+" ANY_SUB_GROUPS)

#define MASK "sub_group_mask"
#define MASK_ROW(names, definition) {MASK "_" names, definition, MASKS, .native_when = NEVER}

#define WORK_ROW(names, ...) {"work_group_" names, __VA_ARGS__, COMPLEX, .native_when = NEVER}
#define SUB_ROW(names, ...)                                                                        \
    {"sub_group_" names, __VA_ARGS__, SUB_GROUP_COMPLEX, .native_when = NEVER}
#define GROUP_ROWS(...) WORK_ROW(__VA_ARGS__), SUB_ROW(__VA_ARGS__)

/* Programs that use complex numbers often bring their own. */
#define OPTIONAL_ROW(names, definition)                                                            \
    {names, definition, COMPLEX, .native_when = NEVER, .gives_way = true}
#define MIXED_POWERS(narrow, wide)                                                                 \
    OPTIONAL_ROW("cpow", wide "(" narrow ", " wide ")"),                                           \
    OPTIONAL_ROW("cpow", wide "(" wide ", " narrow ")")

#define REINTERPRET(type, sources) OPTIONAL_ROW("as_" type, type "(" sources ")")
/* Without these, a scalar would be converted to one of the right size. */
#define WRONG_SIZE(type, sources)                                                                  \
    {"as_" type, type "(" sources ")", COMPLEX, .refusal = "its argument has another size"}

#define FOLDS "{reduce,scan_inclusive,scan_exclusive}_{add,mul}"
#define JOINT_REDUCE "joint_reduce_{add,mul}"
#define JOINT_SCANS "joint_scan_{inclusive,exclusive}_{add,mul}"
#define RANGE(element) "const <readable> " element "*, const <readable> " element "*"
#define ARRAYS "<writable> c<real><lanes>*"
#define NO_ARRAYS .refusal = "an array of complex values can be moved, but not reduced or scanned"

/* The library scans into private memory in its own way, so that space always has an overload. */
#define JOINT_SCAN(element, result, init)                                                          \
    GROUP_ROWS(JOINT_SCANS,                                                                        \
        "<atomic_space> " result "*(" RANGE(element) ", <atomic_space> " result "*" init ")"),     \
    GROUP_ROWS(JOINT_SCANS, "private " result "*(" RANGE(element) ", private " result "*" init ")")
#define FOLD(result, element, init)                                                                \
    GROUP_ROWS(FOLDS, result "(" element init ")"),                                                \
    GROUP_ROWS(JOINT_REDUCE, result "(" RANGE(element) init ")")
/* Where the elements and `init` differ in precision, the work is done in the wider. */
#define MIXED(narrow, wide)                                                                        \
    FOLD(wide, narrow, ", " wide), FOLD(wide, wide, ", " narrow),                                  \
    JOINT_SCAN(narrow, wide, ", " wide)

static const builtin_row rows[] = {
    /* Not constant, so that one whose value is unused can still be set. */
    {"__spirv_SpecConstant", "<scalar>(int, <scalar>)"},
    {"__spirv_SpecConstant", "bool(int, bool)"},

    {MASK, "uint4 __bits;", BUILTIN_STRUCT, MASKS},
    {"__" MASK "_limits", "", BUILTIN_ENUM, MASKS},
    {MASK "_max_bits", "__" MASK "_limits 128", BUILTIN_ENUMERATOR, MASKS},
    MASK_ROW("ballot", MASK "({,bool})"),
    MASK_ROW("empty", MASK "()"),
    MASK_ROW("from", MASK "(<integer><n>)"),
    MASK_ROW("{size,count,find_low,find_high}", "uint(" MASK ")"),
    MASK_ROW("{any,none,all}", "bool(" MASK ")"),
    MASK_ROW("test", "bool(" MASK ", size_t)"),
    MASK_ROW("equal", "bool(" MASK ", " MASK ")"),
    MASK_ROW("{set,reset,flip,reset_low,reset_high,not}", MASK "(" MASK ")"),
    MASK_ROW("{set,reset,flip,shl,shr}", MASK "(" MASK ", size_t)"),
    MASK_ROW("set", MASK "(" MASK ", size_t, bool)"),
    MASK_ROW("insert_bits", MASK "(" MASK ", <integer><n>)"),
    MASK_ROW("insert_bits", MASK "(" MASK ", <integer><n>, size_t)"),
    MASK_ROW("extract_bits", "void(" MASK ", <writable> <integer><n>*)"),
    MASK_ROW("extract_bits", "void(" MASK ", <writable> <integer><n>*, size_t)"),
    MASK_ROW("{and,or,xor}", MASK "(" MASK ", " MASK ")"),

    {"c<real>", "<real>", BUILTIN_COMPLEX, COMPLEX},
    {"c<real><lanes>", "c<real> s[<lanes>];", BUILTIN_STRUCT, COMPLEX},
    {"CMPLXH", "(x, y) (__extension__(chalf){(x), (y)})", BUILTIN_MACRO, COMPLEX},
    {"CMPLXF", "(x, y) (__extension__(cfloat){(x), (y)})", BUILTIN_MACRO, COMPLEX},
    {"CMPLX", "(x, y) (__extension__(cdouble){(x), (y)})", BUILTIN_MACRO, COMPLEX},
    {"creal cimag cabs carg", "<real>(c<real>)", COMPLEX, .native_when = NEVER},
    {"conj", "c<real>(c<real>)", COMPLEX, .native_when = NEVER},
    OPTIONAL_ROW("cexp clog csqrt csin ccos cproj", "c<real>({c,}<real>)"),
    OPTIONAL_ROW("cpow", "c<real>(c<real>, c<real>)"),
    MIXED_POWERS("chalf", "cfloat"),
    MIXED_POWERS("chalf", "cdouble"),
    MIXED_POWERS("cfloat", "cdouble"),

    REINTERPRET("chalf", "<sign>{char3,char4,short2,int}"),
    REINTERPRET("chalf", "{half2,float,chalf}"),
    WRONG_SIZE("chalf", "<sign>{char,short,long}"),
    WRONG_SIZE("chalf", "{half,double,cfloat,cdouble}"),
    REINTERPRET("cfloat", "<sign>{char8,short3,short4,int2,long}"),
    REINTERPRET("cfloat", "{half3,half4,float2,double,cfloat}"),
    WRONG_SIZE("cfloat", "<sign>{char,short,int}"),
    WRONG_SIZE("cfloat", "{half,float,chalf,cdouble}"),
    REINTERPRET("cdouble", "<sign>{char16,short8,int3,int4,long2}"),
    REINTERPRET("cdouble", "{half8,float3,float4,double2,cdouble}"),
    WRONG_SIZE("cdouble", "<scalar>"),
    WRONG_SIZE("cdouble", "{chalf,cfloat}"),

    FOLD("c<real>", "c<real>", ""),
    FOLD("c<real>", "c<real>", ", c<real>"),
    FOLD("c<real>", "c<real>", ", <large_scalar>"),
    JOINT_SCAN("c<real>", "c<real>", ""),
    JOINT_SCAN("c<real>", "c<real>", ", c<real>"),
    MIXED("chalf", "cfloat"),
    MIXED("chalf", "cdouble"),
    MIXED("cfloat", "cdouble"),
    GROUP_ROWS(FOLDS, "c<real><lanes>(c<real><lanes>)", NO_ARRAYS),
    GROUP_ROWS(FOLDS, "c<real><lanes>(c<real><lanes>, c<real><lanes>)", NO_ARRAYS),
    GROUP_ROWS(FOLDS, "c<real><lanes>(c<real><lanes>, c<real>)", NO_ARRAYS),
    GROUP_ROWS(JOINT_REDUCE, "void(" RANGE("c<real><lanes>") ")", NO_ARRAYS),
    GROUP_ROWS(JOINT_REDUCE, "void(" RANGE("c<real><lanes>") ", c<real>)", NO_ARRAYS),
    GROUP_ROWS(JOINT_SCANS, "void(const " ARRAYS ", const " ARRAYS ", " ARRAYS ")", NO_ARRAYS),
    GROUP_ROWS(JOINT_SCANS, "void(const " ARRAYS ", const " ARRAYS ", " ARRAYS ", c<real>)",
               NO_ARRAYS),

    GROUP_ROWS("broadcast", "c<real><n>(c<real><n>)"),
    WORK_ROW("broadcast", "c<real><n>(c<real><n>, size_t)"),
    WORK_ROW("broadcast", "c<real><n>(c<real><n>, size_t, size_t)"),
    WORK_ROW("broadcast", "c<real><n>(c<real><n>, size_t, size_t, size_t)"),
    SUB_ROW("{broadcast,shuffle,shuffle_xor,shuffle_up,shuffle_down}",
            "c<real><n>(c<real><n>, uint)"),
    SUB_ROW("shuffle_{up,down}", "c<real><n>(c<real><n>)"),
};
/* clang-format on */

const builtin_table builtin_ocfe_functions = {rows, COUNT_OF(rows)};
