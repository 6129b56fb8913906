/* ocfe's own extensions as a language: every overload, misuse, and what programs pay. */
#include "support/buffer.h"
#include "support/build.h"
#include "support/deps.h"
#include "support/validator.h"

#include <stdlib.h>
#include <string.h>

#define MASKS "#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable\n"
#define COMPLEX "#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n"
#define KERNEL(body) "kernel void k(global cfloat *z, global float *x) { " body "; }"

static ocfe_device *device_named(const char *name, const char *changes)
{
    ocfe_device *base = NULL;
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_builtin(name, &base, NULL), OCFE_OK);
    assert_int_equal(ocfe_device_derive(base, changes, &device, NULL), OCFE_OK);
    ocfe_device_free(base);
    return device;
}

static void misuse_names_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"opencl-1.2", COMPLEX KERNEL("*z = sub_group_reduce_mul(*z)"), "subgroups"},
        {"opencl-1.2", "kernel void k() { sub_group_mask_ballot(1); }", "cl_ocfe_sub_group_mask"},
        {"opencl-1.2", COMPLEX KERNEL("*x = work_group_reduce_add(*x)"), "collective_functions"},
        {"opencl-1.2", COMPLEX KERNEL("cdouble wide"), "fp64"},
        {"opencl-1.2", COMPLEX KERNEL("chalf4 narrow"), "fp16"},
        {"generic", COMPLEX KERNEL("*z = work_group_reduce_max(*z)"), "complex"},
        {"generic", COMPLEX KERNEL("*z = sub_group_scan_inclusive_min(*z)"), "complex"},
        {"generic", COMPLEX KERNEL("*x = sqrt(*z)"), "complex"},
        {"generic", COMPLEX KERNEL("*z = work_group_broadcast(*z, *z)"), "imaginary"},
        {"generic", COMPLEX KERNEL("cfloat2 a = {0}; work_group_reduce_mul(a)"), "array"},
        {"generic", COMPLEX KERNEL("cfloat2 a = {0}; sub_group_reduce_add(a, *z)"), "array"},
        {"generic", COMPLEX KERNEL("global cfloat2 *a = 0; work_group_joint_reduce_add(a, a)"),
         "array"},
        {"generic", COMPLEX KERNEL("*z = as_cfloat(*x)"), "size"},
        {"generic", COMPLEX KERNEL("*z = as_cdouble(*z)"), "size"},
        {"generic", KERNEL(""), "#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable"},
        {"generic", "kernel void k() { sub_group_mask_empty(); }",
         "#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocfe_device *device = device_named(cases[i][0], NULL);
        ocfe_result *result = build_source(
            cases[i][1], strcmp(cases[i][0], "generic") ? NULL : "-cl-std=CL3.0", device);
        expect_status(result, OCFE_ERROR_SOURCE);
        expect_log(result, cases[i][2]);
        size_t count = 0;
        assert_int_not_equal(ocfe_result_diagnostics(result, &count)->position.line, 0);
        ocfe_result_free(result);
        ocfe_device_free(device);
    }
}

static void names_are_free_without_the_pragma(void **state)
{
    (void)state;
    expect_build("typedef float2 cfloat; typedef uint sub_group_mask;\n"
                 "float creal(cfloat z) { return z.x; }\n"
                 "__attribute__((overloadable)) cfloat conj(cfloat z) { return -z; }\n" KERNEL(
                     "*x = creal(conj(*z))"),
                 NULL, NULL, OCFE_OK, "");
}

static void reflection_gives_the_widest_sub_group(void **state)
{
    (void)state;
    static const char source[] =
        MASKS "_Static_assert(sub_group_mask_max_bits == 128, \"\");\n"
              "uint votes(int x) { return sub_group_mask_count(sub_group_mask_ballot(x)); }\n"
              "kernel void plain(global int *p) { *p = sub_group_reduce_add(*p); }\n"
              "kernel void sliced(global int *p) { *p = votes(*p); }\n"
              "kernel void unsliced(global int *p) { *p = votes(sub_group_elect()); }\n"
              "__attribute__((intel_reqd_sub_group_size(LANES)))\n"
              "kernel void required(global int *p) { *p = votes(*p); }\n";
    static const uint32_t expected[][2] = {{0, 0}, {0, 128}, {128, 0}, {128, 0}};
    ocfe_result *result = build_source(source, "-cl-std=CL3.0 -g -DLANES=128", NULL);
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    assert_true(validator_accepts(spirv, bytes));
    ocfe_module *module = NULL;
    assert_int_equal(ocfe_module_reflect(spirv, bytes, &module, NULL), OCFE_OK);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(ocfe_module_kernel_at(module, i)->max_sub_group_size, expected[i][0]);
        assert_int_equal(ocfe_module_kernel_at(module, i)->sub_group_slice_size, expected[i][1]);
    }
    ocfe_module_free(module);
    ocfe_result_free(result);
    expect_build(source, "-cl-std=CL3.0 -DLANES=256", NULL, OCFE_ERROR_SOURCE,
                 "kernel 'required' requires a sub-group size of 256");
}

/* The module as text; free it. */
static char *disassemble(const char *source, const char *options, const ocfe_device *device)
{
    ocfe_result *result = build_source(source, options, device);
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    assert_true(validator_accepts(spirv, bytes));
    char *text = validator_disassemble(spirv, bytes);
    ocfe_result_free(result);
    return text;
}

static void every_address_space_and_version_builds(void **state)
{
    (void)state;
    static const char source[] = COMPLEX MASKS
        "constant cfloat table[2] = {CMPLXF(0, 1), CMPLXF(2, 3)};\n"
        "kernel void k(global cfloat *g, local cfloat *l, global cdouble *wide, local long3 *n) {\n"
        "    cfloat p[2] = {g[0], l[0]};\n"
        "    work_group_joint_scan_inclusive_mul(table, table + 2, l);\n"
        "    work_group_joint_scan_exclusive_add(l, l + 2, p, 1);\n"
        "    sub_group_joint_scan_inclusive_mul(p, p + 2, wide, CMPLX(1, 2));\n"
        "    wide[2] = work_group_reduce_mul(g[1], wide[3]) + work_group_reduce_add(wide[4], "
        "g[2]);\n"
        "    g[3] = work_group_reduce_add(g[3], 0) + sub_group_joint_reduce_mul(p, p + 2, 2.0f);\n"
        "    g[4] = conj(g[5]) / cabs(g[6]) + carg(g[7]) + (g[8] == g[9]);\n"
        "    sub_group_mask_extract_bits(sub_group_mask_from(*n), n, 3);\n"
        "}\n";
    static const char *const versions[] = {"-cl-std=CL1.1", "-cl-std=CL1.2 -g", "-cl-std=CL2.0",
                                           "-cl-std=CL3.1 -cl-opt-disable"};
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        free(disassemble(source, versions[i], NULL));

    ocfe_device *narrow = NULL;
    assert_int_equal(ocfe_device_parse("CL_DEVICE_VERSION=OpenCL 1.2\nCL_DEVICE_ADDRESS_BITS=32\n"
                                       "CL_DEVICE_EXTENSIONS=cl_khr_fp64 cl_khr_subgroups",
                                       0, &narrow, NULL),
                     OCFE_OK);
    free(disassemble(source, NULL, narrow));
    ocfe_device_free(narrow);
}

static unsigned count_of(const char *text, const char *part)
{
    unsigned count = 0;
    while ((text = strstr(text, part))) {
        text++;
        count++;
    }
    return count;
}

static void lowering_follows_the_device(void **state)
{
    (void)state;
#define SUM COMPLEX KERNEL("*z = work_group_reduce_add(*z)")
#define PRODUCTS COMPLEX KERNEL("*z = work_group_reduce_mul(work_group_scan_exclusive_mul(*z))")
#define BALLOT                                                                                     \
    MASKS "kernel void k(global uint *n) { *n = sub_group_mask_count(sub_group_mask_ballot(*n)); " \
          "}"
    static const struct {
        const char *device, *options, *source, *has, *lacks;
        unsigned scratch_variables;
    } cases[] = {
        {"generic", "", SUM, "OpGroupFAdd", "OpControlBarrier", 0},
        {"opencl-1.2", "", SUM, "OpControlBarrier", "OpGroup", 1},
        {"generic", "", PRODUCTS, "OpGroupNonUniformShuffle", "OpExtension", 1},
        {"opencl-3.0", "", PRODUCTS, "OpIsInf", "OpGroup", 1},
        {"generic", "-cl-finite-math-only", PRODUCTS, "OpFMul", "OpIsInf", 1},
        {"generic", "", BALLOT, "OpGroupNonUniformBallot ", "BallotBitCount", 0},
        {"opencl-3.1", "", BALLOT, "OpGroupIAdd", "NonUniform", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocfe_device *device = device_named(cases[i].device, NULL);
        char *text = disassemble(cases[i].source, cases[i].options, device);
        if (!strstr(text, cases[i].has) || strstr(text, cases[i].lacks))
            fail_msg("case %zu should have %s and not %s", i, cases[i].has, cases[i].lacks);
        assert_int_equal(count_of(text, " Workgroup\n"), cases[i].scratch_variables);
        free(text);
        ocfe_device_free(device);
    }
}

static void a_version_cap_selects_older_instructions(void **state)
{
    (void)state;
    ocfe_request request = request_for(PRODUCTS, NULL, NULL);
    request.max_spirv_version = 100;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    assert_int_equal(((const uint32_t *)ocfe_result_binary(result, NULL))[1], 0x10000);
    ocfe_result_free(result);
}

static void linked_objects_share_their_scratch_memory(void **state)
{
    (void)state;
    static const char *const sources[] = {
        COMPLEX "cfloat scan(cfloat z) { return work_group_scan_inclusive_mul(z); }",
        COMPLEX "cfloat scan(cfloat z);" KERNEL("*z = work_group_reduce_mul(scan(*z))")};
    ocfe_result *compiled[COUNT_OF(sources)];
    ocfe_binary objects[COUNT_OF(sources)] = {{0}};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const ocfe_request request = request_for(sources[i], NULL, NULL);
        assert_int_equal(ocfe_compile(shared_compiler(), &request, &compiled[i]), OCFE_OK);
        objects[i].data = ocfe_result_binary(compiled[i], &objects[i].bytes);
    }
    ocfe_request request = OCFE_REQUEST_INIT;
    request.objects = objects;
    request.object_count = COUNT_OF(objects);
    request.output = OCFE_OUTPUT_ASSEMBLY;
    request.validate = true;
    ocfe_result *linked = NULL;
    assert_int_equal(ocfe_link(shared_compiler(), &request, &linked), OCFE_OK);
    assert_int_equal(count_of(ocfe_result_binary(linked, NULL), " Workgroup\n"), 1);
    ocfe_result_free(linked);
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        ocfe_result_free(compiled[i]);
}

int main(void)
{
    deps_require("tools");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misuse_names_the_cause),
        cmocka_unit_test(names_are_free_without_the_pragma),
        cmocka_unit_test(reflection_gives_the_widest_sub_group),
        cmocka_unit_test(every_address_space_and_version_builds),
        cmocka_unit_test(lowering_follows_the_device),
        cmocka_unit_test(a_version_cap_selects_older_instructions),
        cmocka_unit_test(linked_objects_share_their_scratch_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
