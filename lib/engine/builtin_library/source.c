/* From a symbol to the source that defines it: the macros that cl/prelude.cl lists, and one file.
 */
#include "builtin_library/library.h"
#include "builtin_library/primitive.h"
#include "reflect/masks.h"
#include "support/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* The first pattern that matches "name:result:..." says where the function is. */
static const struct {
    const char *pattern;
    const char *file;
} homes[] = {
    {"complex_*", "complex_arithmetic.cl"},
    {"sliced_*", "emulated_sub_groups.cl"},
    {"counted_*", "emulated_sub_groups.cl"},
    {"sub_group_pace:*", "sub_group_pace.cl"},
    {"sub_group_mask_*", "mask.cl"},
    {"intel_sub_group_block_*", "block_io.cl"},
    {"intel_sub_group_*", "sub_group.cl"},
    {"sub_group_*rotate:*", "sub_group.cl"},
    {"*_group_broadcast:*", "complex_movement.cl"},
    {"sub_group_shuffle*", "complex_movement.cl"},
    {"*_group_*:c[hfd]*", "complex_fold.cl"},
    {"*_group_joint_*", "complex_fold.cl"},
    {"work_group_*", "uniform_arithmetic.cl"},
    {"clock_read_*", "clock.cl"},
    {"as_*", "complex_bits.cl"},
    {"conj:*", "complex_parts.cl"},
    {"c*:c[hfd]*:*", "complex_functions.cl"},
    {"c*:c[hfd]*", "complex_parts.cl"},
    {"bit*", "bit_ops.cl"},
    {"dot*", "dot_product.cl"},
    {"arm_dot*", "dot_product.cl"},
    {"atomic_*", "float_atomics.cl"},
    {"async_work_group_copy_?D?D:*", "async_copy.cl"},
    {"async_work_group_copy_fence:*", "barriers.cl"},
    {"intel_work_group_barrier_*", "barriers.cl"},
    {"intel_convert_tfloat32*", "tfloat32.cl"},
    {"intel_convert_*", "bfloat16.cl"},
    {"amd_*", "amd_media.cl"},
};

/* What Clang calls for the * and / of complex numbers, with or without the extension. */
static const struct {
    const char *symbol;
    const char *prototype;
} runtime_calls[] = {
    {"__mulhc3", "complex_mul:_Complex _Float16:half:half:half:half"},
    {"__mulsc3", "complex_mul:_Complex float:float:float:float:float"},
    {"__muldc3", "complex_mul:_Complex double:double:double:double:double"},
    {"__divhc3", "complex_div:_Complex _Float16:half:half:half:half"},
    {"__divsc3", "complex_div:_Complex float:float:float:float:float"},
    {"__divdc3", "complex_div:_Complex double:double:double:double:double"},
};

static const char *prototype_of(const char *symbol)
{
    if (starts_with(symbol, LIBRARY_PREFIX))
        return symbol + strlen(LIBRARY_PREFIX);
    for (size_t i = 0; i < COUNT_OF(runtime_calls); i++)
        if (strcmp(symbol, runtime_calls[i].symbol) == 0)
            return runtime_calls[i].prototype;
    return NULL;
}

bool library_defines(const char *symbol)
{
    return prototype_of(symbol) != NULL;
}

static const char *home_of(const char *prototype)
{
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        if (fnmatch(homes[i].pattern, prototype, 0) == 0)
            return homes[i].file;
    return NULL;
}

static void describe_target(buffer *out, const library_target *target)
{
    const uint32_t cap = target->max_spirv_version;
    buffer_printf(out,
                  "#define FINITE_MATH %d\n#define SPIRV_1_3 %d\n#define SCRATCH_BYTES %d\n"
                  "#define SCRATCH_SYMBOL \"" SCRATCH_SYMBOL "\"\n"
                  "#define CLOCK_SYMBOL \"" CLOCK_SYMBOL "\"\n"
                  "#define PACE_SYMBOL \"" PACE_SYMBOL "\"\n#define MASK_BITS %d\n",
                  target->finite_math, !cap || cap >= 130, SCRATCH_BYTES, MASK_BITS);
    size_t count = 0;
    const char *const *extensions = device_spirv_extensions(target->device, &count);
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "#define %s 1\n", extensions[i]);
}

/* Takes `type`, such as "const global uint4*", apart. */
static void describe_type(buffer *out, const char *role, char *type)
{
    buffer_printf(out, "#define %s %s\n", role, type);
    type[strcspn(type, "*")] = '\0';
    while (strchr(type, ' '))
        buffer_printf(out, "#define %s_IS_%s 1\n", role, strsep(&type, " "));
    buffer_printf(out, "#define %s_VALUE %s\n", role, type);
    char *digits = type + strcspn(type, "0123456789");
    buffer_printf(out, "#define %s_WIDTH %s\n", role, *digits ? digits : "1");
    *digits = '\0';
    buffer_printf(out, "#define %s_BASE %s\n#define %s_IS_%s 1\n", role, type, role, type);
}

static void describe_function(buffer *out, const char *symbol, char *prototype)
{
    char *name = strsep(&prototype, ":");
    while (name)
        buffer_printf(out, "#define NAMED_%s 1\n", strsep(&name, "_"));
    describe_type(out, "RESULT", strsep(&prototype, ":"));

    buffer parameters = {0};
    unsigned arity = 0;
    while (prototype) {
        buffer_append_text(&parameters, arity ? ", " : "");
        const size_t role = parameters.size;
        buffer_printf(&parameters, "ARG%u", ++arity);
        describe_type(out, parameters.failed ? "" : parameters.data + role,
                      strsep(&prototype, ":"));
    }
    buffer_printf(out, "#define ARITY %u\n#define PARAMETER_TYPES %s\n#define SYMBOL \"%s\"\n",
                  arity, arity ? buffer_text(&parameters) : "void", symbol);
    buffer_free(&parameters);
}

bool library_write_source(const char *symbol, const library_target *target, buffer *source)
{
    const char *prototype = prototype_of(symbol);
    const char *file = prototype && strchr(prototype, ':') ? home_of(prototype) : NULL;
    char *parts = file ? strdup(prototype) : NULL;
    if (!parts)
        return false;
    describe_target(source, target);
    describe_function(source, symbol, parts);
    buffer_printf(source, "#include \"prelude.cl\"\n#include \"%s\"\n", file);
    free(parts);
    return true;
}
