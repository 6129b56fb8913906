#include "frontend/setup.h"

#include "device/debugging.h"
#include "frontend/program.h"
#include "support/hash_table.h"

#include <stdlib.h>
#include <string.h>

#define CXX_NULL "NULL nullptr"

typedef struct macro {
    const char *definition;
    UT_hash_handle hh;
} macro;

/* All of the options that reach Clang's flags. */
typedef struct settings {
    uint32_t language;
    uint32_t cxx_version;
    uint32_t switches;
} settings;

struct setup {
    setup *next;
    uint64_t number;
    settings chosen;
    const char *device_text;
    clang_setup *clang;
    macro *macros;
    arena memory;
};

static const struct {
    size_t option;
    const char *flag;
} switches[] = {
    {offsetof(build_options, single_precision_constant), "-cl-single-precision-constant"},
    {offsetof(build_options, denorms_are_zero), "-fdenormal-fp-math-f32=preserve-sign"},
    {offsetof(build_options, correctly_rounded_divide_sqrt),
     "-cl-fp32-correctly-rounded-divide-sqrt"},
    {offsetof(build_options, uniform_work_group_size), "-cl-uniform-work-group-size"},
    {offsetof(build_options, mad_enable), "-cl-mad-enable"},
    {offsetof(build_options, no_signed_zeros), "-cl-no-signed-zeros"},
    {offsetof(build_options, finite_math_only), "-cl-finite-math-only"},
    /* Clang 21 leaves it to its driver to add these two. */
    {offsetof(build_options, finite_math_only), "-menable-no-infs"},
    {offsetof(build_options, finite_math_only), "-menable-no-nans"},
    {offsetof(build_options, unsafe_math), "-cl-unsafe-math-optimizations"},
    {offsetof(build_options, fast_relaxed_math), "-cl-fast-relaxed-math"},
    /* Only with this does an instruction have every flag, and so SPIR-V's Fast. */
    {offsetof(build_options, fast_relaxed_math), "-ffp-contract=fast"},
};

enum {
    LINE_TABLE = 1U << COUNT_OF(switches),
    VARIABLES = LINE_TABLE << 1
};

/* -O2 only keeps Clang from marking every function noinline: no pass runs. The others leave out
 * IR that the translator would drop. */
static const char *const fixed_flags[] = {"-O2",
                                          "-disable-lifetime-markers",
                                          "-discard-value-names",
                                          "-relaxed-aliasing",
                                          "-no-enable-noundef-analysis",
                                          "-cl-kernel-arg-info",
                                          "-ffp-contract=on",
                                          "-fdebug-compilation-dir=."};

/* A device has no library for types at run time, or for locks round static variables. */
static const char *const cxx_flags[] = {"-fno-rtti", "-fno-threadsafe-statics"};

/* The names on which Clang's own parser and checks depend. */
static const char *const language_switches[] = {FP16,
                                                FP64,
                                                "__cl_clang_bitfields",
                                                FUNCTION_POINTERS,
                                                "__cl_clang_non_portable_kernel_param_types",
                                                "__cl_clang_variadic_functions",
                                                "cl_khr_3d_image_writes",
                                                "cl_khr_gl_msaa_sharing",
                                                "cl_khr_subgroups",
                                                "__opencl_c_3d_image_writes",
                                                "__opencl_c_device_enqueue",
                                                "__opencl_c_fp64",
                                                GENERIC_SPACE,
                                                "__opencl_c_images",
                                                "__opencl_c_pipes",
                                                GLOBAL_VARIABLES,
                                                "__opencl_c_read_write_images",
                                                "__opencl_c_subgroups"};

/* Features of OpenCL C 2.0, whose macros would be untrue in an earlier version. */
static const char *const features_since_2_0[] = {FUNCTION_POINTERS,
                                                 "__opencl_c_atomic_",
                                                 "__opencl_c_device_enqueue",
                                                 GENERIC_SPACE,
                                                 "__opencl_c_pipes",
                                                 GLOBAL_VARIABLES,
                                                 "__opencl_c_read_write_images",
                                                 "__opencl_c_work_group_collective_functions"};

/* Clang's macros that speak of the device or the version, of which it knows too little. */
static const char *const ours_to_define[] = {
    "cl_", "cles_", "__cl_clang", "__opencl_c_", "__IMAGE_SUPPORT__", "__OPENCL_C_VERSION__"};

static bool starts_with_any(const char *text, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (starts_with(text, prefixes[i]))
            return true;
    return false;
}

static clang_setup *start_clang(settings chosen, const ocfe_device *device)
{
    buffer extensions = {0};
    buffer_append_text(&extensions, "-cl-ext=-all");
    for (size_t i = 0; i < COUNT_OF(language_switches); i++)
        if (language_has(device, chosen.cxx_version, language_switches[i]))
            buffer_printf(&extensions, ",+%s", language_switches[i]);
    /* Clang does not know OpenCL C 3.1, which adds only built-ins to 3.0. */
    const uint32_t language = chosen.language > 300 ? 300 : chosen.language;
    buffer standard = {0};
    if (chosen.cxx_version)
        buffer_printf(&standard, "-cl-std=CLC++%s", chosen.cxx_version == CXX_1_0 ? "1.0" : "2021");
    else
        buffer_printf(&standard, "-cl-std=CL%u.%u", language / 100, language / 10 % 10);

    const char *flags[COUNT_OF(fixed_flags) + COUNT_OF(cxx_flags) + COUNT_OF(switches) + 7] = {
        "-triple",
        device_traits_of(device)->address_bits == 32 ? "spir" : "spir64",
        buffer_text(&standard),
        buffer_text(&extensions),
        "-x",
        chosen.cxx_version ? "clcpp" : "cl"};
    size_t count = 6;
    for (size_t i = 0; chosen.cxx_version && i < COUNT_OF(cxx_flags); i++)
        flags[count++] = cxx_flags[i];
    for (size_t i = 0; i < COUNT_OF(fixed_flags); i++)
        flags[count++] = fixed_flags[i];
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (chosen.switches >> i & 1U)
            flags[count++] = switches[i].flag;
    if (chosen.switches & LINE_TABLE)
        flags[count++] = "-debug-info-kind=line-tables-only";
    else if (chosen.switches & VARIABLES)
        flags[count++] = "-debug-info-kind=standalone";
    clang_setup *clang = clang_setup_create(flags, count);
    buffer_free(&standard);
    buffer_free(&extensions);
    return clang;
}

static void define(setup *self, const char *definition, size_t length)
{
    macro *added = arena_allocate(&self->memory, sizeof *added);
    added->definition = arena_copy(&self->memory, definition, length);
    HASH_ADD_KEYPTR(hh, self->macros, added->definition, (unsigned)strcspn(added->definition, " ("),
                    added);
}

static void define_number(setup *self, const char *name, uint32_t value)
{
    buffer text = {0};
    buffer_printf(&text, "%s %u", name, value);
    define(self, buffer_text(&text), text.size);
    buffer_free(&text);
}

static void define_clang_macros(setup *self)
{
    static const char directive[] = "#define ";
    for (const char *line = clang_setup_predefines(self->clang);
         (line = strstr(line, directive));) {
        line += strlen(directive);
        if (!starts_with_any(line, ours_to_define, COUNT_OF(ours_to_define)))
            define(self, line, strcspn(line, "\n"));
    }
}

/* The extension for C++ is a language of its own, and its specification gives it no macro. */
static bool has_macro(const setup *self, const char *name)
{
    return strcmp(name, CXX_FOR_OPENCL) != 0 &&
           (self->chosen.language >= 200 ||
            !starts_with_any(name, features_since_2_0, COUNT_OF(features_since_2_0)));
}

static void define_device_macros(setup *self, const ocfe_device *device)
{
    const device_traits *traits = device_traits_of(device);
    define_number(self, "__OPENCL_VERSION__", traits->version);
    if (self->chosen.cxx_version)
        define(self, CXX_NULL, strlen(CXX_NULL));
    else
        define_number(self, "__OPENCL_C_VERSION__", self->chosen.language);
    const struct {
        const char *name;
        bool holds;
    } facts[] = {
        {"__IMAGE_SUPPORT__", device_has(device, IMAGES)},
        {FUNCTION_POINTERS, !device_has(device, FUNCTION_POINTERS) &&
                                language_has(device, self->chosen.cxx_version, FUNCTION_POINTERS)},
        {"__EMBEDDED_PROFILE__", traits->embedded_profile},
        {"FP_FAST_FMAF", traits->fast_fma_float},
        {"FP_FAST_FMA", traits->fast_fma_double && device_has(device, FP64)},
        {"FP_FAST_FMA_HALF", traits->fast_fma_half && device_has(device, FP16)}};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (facts[i].holds)
            define_number(self, facts[i].name, 1);

    size_t count = 0;
    const char *const *names = device_names(device, &count);
    for (size_t i = 0; i < count; i++)
        if (has_macro(self, names[i]))
            define_number(self, names[i], starts_with(names[i], OWN_PREFIX) ? OWN_REVISION : 1);
}

static setup *create(settings chosen, const ocfe_device *device)
{
    clang_setup *clang = start_clang(chosen, device);
    setup *self = clang ? calloc(1, sizeof *self) : NULL;
    if (!self) {
        clang_setup_free(clang);
        return NULL;
    }
    static _Atomic uint64_t made;
    self->number = made++;
    self->chosen = chosen;
    self->clang = clang;
    arena_init(&self->memory);
    self->device_text = arena_copy(&self->memory, device_text(device), strlen(device_text(device)));
    define_clang_macros(self);
    define_device_macros(self, device);
    return self;
}

static uint32_t debug_switch(const job *work)
{
    if (!work->options.debug || work->request.strip)
        return 0;
    return device_takes_debug_information(work->request.device) ? VARIABLES : LINE_TABLE;
}

const setup *setup_find(setup **list, const job *work, bool line_table)
{
    settings chosen = {work->options.language, work->options.cxx_version,
                       line_table ? LINE_TABLE : debug_switch(work)};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (*(const bool *)((const char *)&work->options + switches[i].option))
            chosen.switches |= 1U << i;

    setup **link = list;
    while (*link && (memcmp(&(*link)->chosen, &chosen, sizeof chosen) != 0 ||
                     strcmp((*link)->device_text, device_text(work->request.device)) != 0))
        link = &(*link)->next;
    setup *found = *link;
    if (found)
        *link = found->next;
    else
        found = create(chosen, work->request.device);
    if (found) {
        found->next = *list;
        *list = found;
    }
    return found;
}

void setup_trim(setup **list, size_t keep)
{
    for (; *list && keep; keep--)
        list = &(*list)->next;
    while (*list) {
        setup *old = *list;
        *list = old->next;
        HASH_CLEAR(hh, old->macros);
        arena_free(&old->memory);
        clang_setup_free(old->clang);
        free(old);
    }
}

uint64_t setup_number(const setup *self)
{
    return self->number;
}

clang_setup *setup_clang(const setup *self)
{
    return self->clang;
}

const char *setup_macro(const setup *self, const char *name, size_t length)
{
    const macro *found = NULL;
    HASH_FIND(hh, self->macros, name, (unsigned)length, found);
    return found ? found->definition : NULL;
}
