/* What the pragmas of ocfe's own extensions declare. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define OWN(extension, more) .gate = {extension more, .pragma = extension, .opt_in = true}
#define MASKS OWN("cl_ocfe_sub_group_mask", "")
#define COMPLEX OWN("cl_ocfe_complex_algorithms", "")
#define SUB_GROUP_COMPLEX OWN("cl_ocfe_complex_algorithms", "+" ANY_SUB_GROUPS)

#define MASK "sub_group_mask"
#define MASK_ROW(names, definition) {MASK "_" names, definition, MASKS, .native_when = NEVER}

#define WORK_ROW(names, ...) {"work_group_" names, __VA_ARGS__, COMPLEX, .native_when = NEVER}
#define SUB_ROW(names, ...) {"sub_group_" names, __VA_ARGS__, SUB_GROUP_COMPLEX, .native_when = NEVER}
#define GROUP_ROWS(...) WORK_ROW(__VA_ARGS__), SUB_ROW(__VA_ARGS__)

/* Programs that use complex numbers often bring their own. */
#define OPTIONAL_ROW(names, definition) {names, definition, COMPLEX, .native_when = NEVER, .gives_way = true}
#define MIXED_POWERS(narrow, wide)                                                                 \
    OPTIONAL_ROW("cpow", wide "(" narrow ", " wide ")"), OPTIONAL_ROW("cpow", wide "(" wide ", " narrow ")")

#define REINTERPRET(type, sources) OPTIONAL_ROW("as_" type, type "(" sources ")")
/* Without these, a scalar would be converted to one of the right size. */
#define WRONG_SIZE(type, sources)                                                                  \
    {"as_" type, type "(" sources ")", COMPLEX, .refusal = "its argument has another size"}

#define FOLDS "{reduce,scan_inclusive,scan_exclusive}_{add,mul}"
#define JOINT_REDUCE "joint_reduce_{add,mul}"
#define JOINT_SCANS "joint_scan_{inclusive,exclusive}_{add,mul}"
#define RANGE(element) "const $C " element "*, const $C " element "*"
#define NO_ARRAYS .refusal = "an array of complex values can be moved, but not reduced or scanned"

/* The library scans into private memory in its own way, so that space always has an overload. */
#define JOINT_SCAN(element, result, init)                                                          \
    GROUP_ROWS(JOINT_SCANS, "$B " result "*(" RANGE(element) ", $B " result "*" init ")"),         \
    GROUP_ROWS(JOINT_SCANS, "private " result "*(" RANGE(element) ", private " result "*" init ")")
#define FOLD(result, element, init)                                                                \
    GROUP_ROWS(FOLDS, result "(" element init ")"),                                                \
    GROUP_ROWS(JOINT_REDUCE, result "(" RANGE(element) init ")")
/* Where the elements and `init` differ in precision, the work is done in the wider. */
#define MIXED(narrow, wide)                                                                        \
    FOLD(wide, narrow, ", " wide), FOLD(wide, wide, ", " narrow), JOINT_SCAN(narrow, wide, ", " wide)

static const builtin_row rows[] = {
    {MASK, "uint4 __bits;", BUILTIN_STRUCT, MASKS},
    {"__" MASK "_limits", "", BUILTIN_ENUM, MASKS},
    {MASK "_max_bits", "__" MASK "_limits 128", BUILTIN_ENUMERATOR, MASKS},
    MASK_ROW("ballot", MASK "({,bool})"),
    MASK_ROW("empty", MASK "()"),
    MASK_ROW("from", MASK "($I$N)"),
    MASK_ROW("{size,count,find_low,find_high}", "uint(" MASK ")"),
    MASK_ROW("{any,none,all}", "bool(" MASK ")"),
    MASK_ROW("test", "bool(" MASK ", size_t)"),
    MASK_ROW("equal", "bool(" MASK ", " MASK ")"),
    MASK_ROW("{set,reset,flip,reset_low,reset_high,not}", MASK "(" MASK ")"),
    MASK_ROW("{set,reset,flip,shl,shr}", MASK "(" MASK ", size_t)"),
    MASK_ROW("set", MASK "(" MASK ", size_t, bool)"),
    MASK_ROW("insert_bits", MASK "(" MASK ", $I$N)"),
    MASK_ROW("insert_bits", MASK "(" MASK ", $I$N, size_t)"),
    MASK_ROW("extract_bits", "void(" MASK ", $A $I$N*)"),
    MASK_ROW("extract_bits", "void(" MASK ", $A $I$N*, size_t)"),
    MASK_ROW("{and,or,xor}", MASK "(" MASK ", " MASK ")"),

    {"c$F", "$F", BUILTIN_COMPLEX, COMPLEX},
    {"c$F$V", "c$F s[$V];", BUILTIN_STRUCT, COMPLEX},
    {"CMPLXH", "(x, y) (__extension__(chalf){(x), (y)})", BUILTIN_MACRO, COMPLEX},
    {"CMPLXF", "(x, y) (__extension__(cfloat){(x), (y)})", BUILTIN_MACRO, COMPLEX},
    {"CMPLX", "(x, y) (__extension__(cdouble){(x), (y)})", BUILTIN_MACRO, COMPLEX},
    {"creal cimag cabs carg", "$F(c$F)", COMPLEX, .native_when = NEVER},
    {"conj", "c$F(c$F)", COMPLEX, .native_when = NEVER},
    OPTIONAL_ROW("cexp clog csqrt csin ccos cproj", "c$F({c,}$F)"),
    OPTIONAL_ROW("cpow", "c$F(c$F, c$F)"),
    MIXED_POWERS("chalf", "cfloat"),
    MIXED_POWERS("chalf", "cdouble"),
    MIXED_POWERS("cfloat", "cdouble"),

    REINTERPRET("chalf", "$U{char3,char4,short2,int}"),
    REINTERPRET("chalf", "{half2,float,chalf}"),
    WRONG_SIZE("chalf", "$U{char,short,long}"),
    WRONG_SIZE("chalf", "{half,double,cfloat,cdouble}"),
    REINTERPRET("cfloat", "$U{char8,short3,short4,int2,long}"),
    REINTERPRET("cfloat", "{half3,half4,float2,double,cfloat}"),
    WRONG_SIZE("cfloat", "$U{char,short,int}"),
    WRONG_SIZE("cfloat", "{half,float,chalf,cdouble}"),
    REINTERPRET("cdouble", "$U{char16,short8,int3,int4,long2}"),
    REINTERPRET("cdouble", "{half8,float3,float4,double2,cdouble}"),
    WRONG_SIZE("cdouble", "$T"),
    WRONG_SIZE("cdouble", "{chalf,cfloat}"),

    FOLD("c$F", "c$F", ""),
    FOLD("c$F", "c$F", ", c$F"),
    FOLD("c$F", "c$F", ", $W"),
    JOINT_SCAN("c$F", "c$F", ""),
    JOINT_SCAN("c$F", "c$F", ", c$F"),
    MIXED("chalf", "cfloat"),
    MIXED("chalf", "cdouble"),
    MIXED("cfloat", "cdouble"),
    GROUP_ROWS(FOLDS, "c$F$V(c$F$V)", NO_ARRAYS),
    GROUP_ROWS(FOLDS, "c$F$V(c$F$V, c$F$V)", NO_ARRAYS),
    GROUP_ROWS(FOLDS, "c$F$V(c$F$V, c$F)", NO_ARRAYS),
    GROUP_ROWS(JOINT_REDUCE, "void(" RANGE("c$F$V") ")", NO_ARRAYS),
    GROUP_ROWS(JOINT_REDUCE, "void(" RANGE("c$F$V") ", c$F)", NO_ARRAYS),
    GROUP_ROWS(JOINT_SCANS, "void(const $A c$F$V*, const $A c$F$V*, $A c$F$V*)", NO_ARRAYS),
    GROUP_ROWS(JOINT_SCANS, "void(const $A c$F$V*, const $A c$F$V*, $A c$F$V*, c$F)", NO_ARRAYS),

    GROUP_ROWS("broadcast", "c$F$N(c$F$N)"),
    WORK_ROW("broadcast", "c$F$N(c$F$N, size_t)"),
    WORK_ROW("broadcast", "c$F$N(c$F$N, size_t, size_t)"),
    WORK_ROW("broadcast", "c$F$N(c$F$N, size_t, size_t, size_t)"),
    SUB_ROW("{broadcast,shuffle,shuffle_xor,shuffle_up,shuffle_down}", "c$F$N(c$F$N, uint)"),
    SUB_ROW("shuffle_{up,down}", "c$F$N(c$F$N)"),
};
/* clang-format on */

const builtin_table builtin_ocfe_functions = {rows, COUNT_OF(rows)};
