/* Reflection of what ocfe builds. */
#include "objects.h"

#include <stdio.h>

static ocfe_module *reflect_source(const char *source, const char *options)
{
    return reflect_binary(take_binary(build_source(source, options, NULL)));
}

static const ocfe_kernel *kernel_of(const ocfe_module *module, const char *name)
{
    const ocfe_kernel *kernel = ocfe_module_find_kernel(module, name);
    if (!kernel)
        fail_msg("there is no kernel '%s'", name);
    return kernel;
}

static void expect_arg(const ocfe_arg *arg, const ocfe_arg *expected)
{
    assert_string_equal(arg->name, expected->name);
    assert_string_equal(arg->type_name, expected->type_name);
    assert_int_equal(arg->kind, expected->kind);
    assert_int_equal(arg->address_space, expected->address_space);
    assert_int_equal(arg->access, expected->access);
    assert_int_equal(arg->qualifiers, expected->qualifiers);
    assert_int_equal(arg->size, expected->size);
    assert_int_equal(arg->alignment, expected->alignment);
    assert_int_equal(arg->pointee_alignment, expected->pointee_alignment);
}

#define POINTER(name, type, space, qualifiers, alignment)                                          \
    {                                                                                              \
        name, type, OCFE_ARG_POINTER, OCFE_ADDRESS_##space, OCFE_ACCESS_NONE, qualifiers, 8, 8,    \
            alignment                                                                              \
    }
#define VALUE(name, type, size, alignment)                                                         \
    {                                                                                              \
        name, type, OCFE_ARG_VALUE, OCFE_ADDRESS_PRIVATE, OCFE_ACCESS_NONE, 0, size, alignment, 0  \
    }
#define OBJECT(name, type, kind, space, access, qualifiers)                                        \
    {                                                                                              \
        name, type, OCFE_ARG_##kind, OCFE_ADDRESS_##space, OCFE_ACCESS_##access, qualifiers, 8, 8, \
            0                                                                                      \
    }

static void arguments_are_as_the_source_has_them(void **state)
{
    (void)state;
    static const ocfe_arg expected[] = {
        POINTER("a", "real*", GLOBAL, OCFE_QUALIFIER_CONST | OCFE_QUALIFIER_RESTRICT, 4),
        POINTER("b", "uint*", GLOBAL, OCFE_QUALIFIER_VOLATILE, 4),
        POINTER("c", "char*", CONSTANT, OCFE_QUALIFIER_CONST, 1),
        POINTER("d", "double4*", LOCAL, 0, 32),
        VALUE("e", "ushort", 2, 2),
        VALUE("f", "float3", 16, 16),
        VALUE("g", "struct mixed", 32, 16),
        VALUE("h", "tight", 5, 1),
        VALUE("i", "wide", 64, 64),
        OBJECT("j", "image2d_array_t", IMAGE, GLOBAL, WRITE_ONLY, 0),
        OBJECT("l", "sampler_t", SAMPLER, PRIVATE, NONE, 0),
        OBJECT("m", "int", PIPE, GLOBAL, READ_ONLY, OCFE_QUALIFIER_PIPE),
        OBJECT("n", "queue_t", QUEUE, PRIVATE, NONE, 0),
    };
    ocfe_module *module = reflect_source(
        "typedef float real; struct mixed { char c; int4 v; };\n"
        "typedef struct __attribute__((packed)) { char c; int i; } tight;\n"
        "typedef struct __attribute__((aligned(64))) { char c; } wide;\n"
        "kernel void none(void) {}\n"
        "kernel void k(global const real *restrict a, global volatile unsigned int *b,\n"
        "    constant char *c, local double4 *d, const ushort e, float3 f, struct mixed g, tight "
        "h,\n"
        "    wide i, write_only image2d_array_t j, sampler_t l, read_only pipe int m, queue_t n) "
        "{}",
        "-cl-std=CL2.0");
    assert_int_equal(ocfe_module_kernel_count(module), 2);
    assert_null(ocfe_module_kernel_at(module, 2));
    assert_null(ocfe_module_find_kernel(module, "absent"));
    assert_int_equal(kernel_of(module, "none")->arg_count, 0);
    const ocfe_kernel *kernel = kernel_of(module, "k");
    assert_int_equal(kernel->arg_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        expect_arg(&kernel->args[i], &expected[i]);
    ocfe_module_free(module);
}

static void attributes_become_sizes_and_a_string(void **state)
{
    (void)state;
    ocfe_module *module = reflect_source(
        "__attribute__((reqd_work_group_size(2, 4, 8), work_group_size_hint(1, 2, 3),\n"
        "               vec_type_hint(uint4), intel_reqd_sub_group_size(16)))\n"
        "kernel void all(void) {}\n"
        "__attribute__((vec_type_hint(float))) kernel void hint(void) {}\n"
        "kernel void plain(void) {}",
        NULL);
    const ocfe_kernel *all = kernel_of(module, "all");
    assert_memory_equal(all->required_work_group_size, ((uint32_t[]){2, 4, 8}), 12);
    assert_memory_equal(all->work_group_size_hint, ((uint32_t[]){1, 2, 3}), 12);
    assert_int_equal(all->required_sub_group_size, 16);
    assert_string_equal(all->attributes, "reqd_work_group_size(2,4,8) work_group_size_hint(1,2,3) "
                                         "vec_type_hint(uint4) intel_reqd_sub_group_size(16)");
    assert_string_equal(kernel_of(module, "hint")->vector_type_hint, "float");
    assert_string_equal(kernel_of(module, "plain")->attributes, "");
    assert_null(kernel_of(module, "plain")->vector_type_hint);
    ocfe_module_free(module);
}

static void local_memory_follows_the_call_graph(void **state)
{
    (void)state;
    ocfe_module *module = reflect_source(
        "kernel void inner(global int *p) {\n"
        "    local char a[3]; local int b[100]; local double4 c[2]; local int unused[50];\n"
        "    a[*p] = b[*p] = c[*p].x = 1; barrier(CLK_LOCAL_MEM_FENCE); *p = a[1] + b[1] + "
        "c[1].x;\n"
        "}\n"
        "void between(global int *p) { inner(p); inner(p + 1); }\n"
        "kernel void outer(global int *p) {\n"
        "    local float3 d; d = *p; between(p); *p = d.x;\n"
        "}\n"
        "kernel void apart(local int *p) { *p = 1; }",
        "-w");
    assert_int_equal(kernel_of(module, "inner")->local_memory_bytes, 467);
    assert_int_equal(kernel_of(module, "outer")->local_memory_bytes, 467 + 16);
    assert_int_equal(kernel_of(module, "apart")->local_memory_bytes, 0);
    ocfe_module_free(module);
}

/* Builds one program, with a kernel "kN" for each body. */
static ocfe_module *reflect_bodies(const char *prelude, const char *const *bodies, size_t stride,
                                   size_t count, const char *options)
{
    buffer source = {0};
    buffer_append_text(&source, prelude);
    for (size_t i = 0; i < count; i++)
        buffer_printf(&source, "kernel void k%zu%s\n", i,
                      *(const char *const *)((const char *)bodies + i * stride));
    ocfe_module *module = reflect_source(buffer_text(&source), options);
    buffer_free(&source);
    return module;
}

static const ocfe_kernel *numbered_kernel(const ocfe_module *module, size_t number)
{
    char name[32];
    (void)snprintf(name, sizeof name, "k%zu", number);
    return kernel_of(module, name);
}

static void each_kernel_has_its_own_features(void **state)
{
    (void)state;
    static const struct {
        const char *body;
        uint32_t features;
    } cases[] = {
        {"(global float *p, global double *unused) { *p += 1; }", 0},
        {"(global half *h, global float *p) { *p = vload_half(0, h); }", 0},
        {"(global half *h) { *h *= *h; }", OCFE_FEATURE_FP16},
        {"(global float *p) { *p = precise(*p); }", OCFE_FEATURE_FP64},
        {"(global double *p) { *p = 1; }", OCFE_FEATURE_FP64},
        {"(global long *p) { atom_inc(p); }", OCFE_FEATURE_INT64_ATOMICS},
        {"(read_only image2d_t i) {}", OCFE_FEATURE_IMAGES},
        {"(read_write image2d_t i) {}", OCFE_FEATURE_IMAGES | OCFE_FEATURE_READ_WRITE_IMAGES},
        {"(write_only image3d_t i) {}", OCFE_FEATURE_IMAGES | OCFE_FEATURE_3D_IMAGE_WRITES},
        {"(global int *p) { *p = get_sub_group_id(); }", OCFE_FEATURE_SUB_GROUPS},
        {"(global int *p) { *p = sub_group_reduce_add(*p); }", OCFE_FEATURE_SUB_GROUPS},
        {"(global int *p) { *p = work_group_reduce_add(*p); }",
         OCFE_FEATURE_WORK_GROUP_COLLECTIVES},
        {"(void) { printf(\"x\"); }", OCFE_FEATURE_PRINTF},
        {"(read_only pipe int p) {}", OCFE_FEATURE_PIPES},
        {"(queue_t q) {}", OCFE_FEATURE_DEVICE_ENQUEUE},
        {"(global int *p) { *p = counter++; }", OCFE_FEATURE_PROGRAM_SCOPE_GLOBALS},
    };
    const uint32_t common = OCFE_FEATURE_INT64 | OCFE_FEATURE_GENERIC_ADDRESS_SPACE;
    ocfe_module *module =
        reflect_bodies("global int counter; float precise(float x) { return x * 0.1 + 0.3; }\n",
                       &cases[0].body, sizeof *cases, COUNT_OF(cases), "-cl-std=CL2.0");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const uint32_t features = numbered_kernel(module, i)->features & ~common;
        if (features != cases[i].features)
            fail_msg("%s has features %#x", cases[i].body, features);
    }
    ocfe_module_free(module);
    assert_string_equal(ocfe_feature_name(OCFE_FEATURE_PROGRAM_SCOPE_GLOBALS),
                        "program_scope_globals");
    assert_null(ocfe_feature_name(OCFE_FEATURE_FP16 | OCFE_FEATURE_FP64));
}

static void indirect_access_is_never_missed(void **state)
{
    (void)state;
    static const struct {
        const char *body;
        bool is_indirect;
    } cases[] = {
        {"(global int *p, constant int *c) { p[get_global_id(0)] = c[*p] + counter; }", false},
        {"(global int *p, global int *q) { set(*p ? p : q); if (p != 0) *q = 1; }", false},
        {"(global box *b, global ulong *out) { *out = (ulong)b + b->tag; }", false},
        {"(global int *global *p) { **p = 1; }", true},
        {"(global box *b) { follow(b); }", true},
        {"(global box *b) { box copy = *b; *copy.p = 1; }", true},
        {"(local box *b) { *b->p = 1; }", true},
        {"(ulong address) { *(global int *)address = 1; }", true},
        {"(ulong address) { union { ulong a; global int *p; } u = {address}; *u.p = 1; }", true},
        {"(ulong address) { *((global char *)0 + address) = 1; }", true},
        {"(void) { *(global int *)4096 = 1; }", true},
        {"(void) { *stashed = 1; }", true},
    };
    static const char prelude[] =
        "typedef struct { int tag; global int *p; } box; global int counter, *global stashed;\n"
        "void set(int *p) { *p = 1; } void follow(global box *b) { *b->p = 1; }\n";
    static const char *const options[] = {"-w -cl-std=CL2.0", "-w -cl-std=CL2.0 -cl-opt-disable"};
    for (size_t pass = 0; pass < COUNT_OF(options); pass++) {
        ocfe_module *module =
            reflect_bodies(prelude, &cases[0].body, sizeof *cases, COUNT_OF(cases), options[pass]);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            if (numbered_kernel(module, i)->indirect_access != cases[i].is_indirect)
                fail_msg("wrong for %s with %s", cases[i].body, options[pass]);
        }
        ocfe_module_free(module);
    }
    ocfe_module *object = reflect_binary(
        compile_object("void unknown(void); kernel void k(void) { unknown(); }", NULL, NULL));
    assert_true(kernel_of(object, "k")->indirect_access);
    ocfe_module_free(object);
}

static void kernels_past_the_devices_limits_get_a_warning(void **state)
{
    (void)state;
    ocfe_device_info info = OCFE_DEVICE_INFO_INIT;
    info.version = "OpenCL 1.2 test";
    info.local_memory_bytes = 1024;
    info.max_work_group_size = 64;
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_create(&info, &device, NULL), OCFE_OK);
    const char *source =
        "__attribute__((reqd_work_group_size(8, Y, 1)))\n"
        "kernel void k(global char *p) {\n"
        "    local char l[N]; l[*p] = 1; barrier(CLK_LOCAL_MEM_FENCE); *p = l[1]; }";
    expect_build(source, "-DY=8 -DN=1024", device, OCFE_OK, "");
    expect_build(source, "-DY=9 -DN=1024", device, OCFE_OK,
                 "warning: kernel 'k' requires a work-group size of 8 x 9 x 1");
    expect_build(source, "-DY=8 -DN=1025", device, OCFE_OK, "'k' uses 1025 bytes of local memory");
    expect_build(source, "-DY=8 -DN=1025 -w", device, OCFE_OK, "");
    expect_build(source, "-DY=8 -DN=1025 -Werror", device, OCFE_ERROR_SOURCE, "error: kernel 'k'");
    buffer object = compile_object(source, "-DY=8 -DN=1025 -w", device);
    ocfe_result *linked = link_objects(NULL, device, &object, 1);
    expect_log(linked, "'k' uses 1025 bytes of local memory");
    ocfe_result_free(linked);
    ocfe_device_free(device);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_as_the_source_has_them),
        cmocka_unit_test(attributes_become_sizes_and_a_string),
        cmocka_unit_test(local_memory_follows_the_call_graph),
        cmocka_unit_test(each_kernel_has_its_own_features),
        cmocka_unit_test(indirect_access_is_never_missed),
        cmocka_unit_test(kernels_past_the_devices_limits_get_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
