/* What a module keeps for drivers, which version it takes, and what is refused and where. */
#include "lowering/modules.h"
#include "support/deps.h"
#include "support/validator.h"

#include <stdlib.h>
#include <string.h>

#define KERNEL(body) "kernel void k(global int *o, global float *f) {\n" body "\n}\n"

typedef struct row {
    const char *name;
    const char *source;
    const char *options;
    uint32_t max_spirv_version;
    bool is_object;
    const char *device; /* a device file; NULL for the generic device */
    const char *has[4]; /* in the assembly */
    const char *lacks[3];
    const char *refusal; /* in the log */
} row;

#define DEVICE(versions, extensions)                                                               \
    "CL_DEVICE_ADDRESS_BITS=32\nCL_DEVICE_VERSION=\"OpenCL 3.0\"\n"                                \
    "CL_DEVICE_IL_VERSION=\"" versions "\"\nCL_DEVICE_EXTENSIONS=\"" extensions "\"\n"

static row rows[] = {
    {"a plain kernel takes the first version", KERNEL("*f += 1;"), .has = {"Version: 1.0"},
     .lacks = {"Linkage", "OpFunctionCall"}},
    {"no-wrap does not raise the version for no device", KERNEL("*o += 1;"),
     .has = {"Version: 1.0"}, .lacks = {"NoSignedWrap", "OpExtension"}},
    {"no-wrap is kept within a limit", KERNEL("*o += 1;"), .max_spirv_version = 140,
     .has = {"Version: 1.4", "NoSignedWrap"}, .lacks = {"OpExtension"}},
    {"no-wrap is kept for a named device", KERNEL("*o += 1;"),
     .device = DEVICE("SPIR-V_1.0 SPIR-V_1.4", ""), .has = {"Version: 1.4", "NoSignedWrap"}},
    {"optional facts stay where the version is needed anyway",
     KERNEL("\n#pragma unroll 4\nfor (int i = 0; i < *o; i++) ++*f;") "kernel void last(write_only "
                                                                      "image2d_t i) { "
                                                                      "write_imageui(i, (int2)0, "
                                                                      "(uint4)0); }",
     .has = {"Version: 1.4", "NoSignedWrap", " PartialCount 4"}},
    {"an unroll count does not raise the version for no device",
     KERNEL("#pragma unroll 4\nfor (int i = 0; i < *o; i++) ++*f;"),
     .has = {"Version: 1.0", " Unroll"}},
    {"no-wrap gives way to a cap", KERNEL("*o += 1;"), .max_spirv_version = 130,
     .has = {"Version: 1.0"}, .lacks = {"NoSignedWrap", "OpExtension"}},
    {"no-wrap by extension", KERNEL("*o += 1;"),
     .device = DEVICE("SPIR-V_1.0", "cl_khr_spirv_no_integer_wrap_decoration"),
     .has = {"Version: 1.0", "NoSignedWrap", "SPV_KHR_no_integer_wrap_decoration"}},
    {"the version is one that the device has", KERNEL("f[get_global_id(0)] = 1;"),
     .device = DEVICE("SPIR-V_1.2", ""), .has = {"Version: 1.2", "Physical32"}, .lacks = {"Int64"}},
    {"a cap below the device", KERNEL(""), .max_spirv_version = 110,
     .device = DEVICE("SPIR-V_1.2", ""), .refusal = "which the device lacks"},
    {"a feature above the cap", KERNEL("*o = sub_group_elect();"), "-cl-std=CL3.0", 120,
     .refusal = "SPIR-V 1.3"},
    {"half arithmetic is declared",
     "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k(global half *h) { *h *= *h; }",
     .has = {"OpCapability Float16\n"}},
    {"half storage is not arithmetic", KERNEL("*f = vload_half(0, (global half *)o);"),
     .has = {"Float16Buffer"}, .lacks = {"OpCapability Float16\n"}},
    {"an expression may be fused", KERNEL("*f = f[1] * f[2] + f[3];"), .has = {" mad "},
     .lacks = {"ContractionOff", "FPFastMathMode"}},
    {"a fast fma does the fusing", KERNEL("*f = f[1] * f[2] + f[3];"),
     .device = DEVICE("SPIR-V_1.0", "") "FP_FAST_FMAF=1\n", .has = {" fma "}, .lacks = {" mad "}},
    {"the pragma stops fusing",
     "#pragma OPENCL FP_CONTRACT OFF\n" KERNEL("*f = f[1] * f[2] + f[3];"),
     .has = {"ContractionOff"}, .lacks = {" mad "}},
    {"fast math is kept", KERNEL("float p = f[1] * f[2]; *f = p + f[3];"), "-cl-fast-relaxed-math",
     .has = {"FPFastMathMode Fast"}, .lacks = {"ContractionOff"}},
    {"finite math is only that", KERNEL("*f = f[1] / f[2];"), "-cl-finite-math-only",
     .has = {"FPFastMathMode NotNaN|NotInf\n"}},
    {"pointer facts are kept", "kernel void k(global float4 *restrict p) { p[0] = p[1]; }",
     .has = {"NoAlias", "Aligned 16", "Alignment 16"}},
    {"inlining attributes are kept",
     "__attribute__((noinline)) int a(int x) { return x; }\n"
     "__attribute__((always_inline)) int b(int x) { return x; }\n" KERNEL("*o = a(b(*o));"),
     .has = {" DontInline ", " Inline "}},
    {"unroll hints are kept",
     KERNEL(
         "#pragma unroll 4\nfor (int i = 0; i < *o; i++) {\n#pragma nounroll\nwhile (*f) --*f; }\n"
         "#pragma unroll\ndo ++*f; while (*f);"),
     .max_spirv_version = 140, .has = {" PartialCount 4", " DontUnroll", " Unroll"}},
    {"older atomics hold across the device", "kernel void k(global uint *p) { atomic_inc(p); }",
     .has = {"OpAtomicIIncrement"}, .lacks = {" 2\n"}},
    {"unsigned texels say so",
     "kernel void k(read_only image2d_t i, global uint4 *p) { *p = read_imageui(i, (int2)0); }",
     .has = {"ZeroExtend"}},
    {"lines are kept", KERNEL("\n*f = 1;"), "-g", .has = {"<source>\"\n", " 3 4\n"}},
    {"a program drops what no kernel reaches", "int unused(int x) { return x; }\n" KERNEL(""),
     .lacks = {"unused", "Export"}},
    {"an object keeps its linkage",
     "extern constant int table[]; int elsewhere(int);\n" KERNEL("*o = elsewhere(table[*o]);"),
     .is_object = true, .has = {"\"k\" Export", "\"elsewhere\" Import", "\"table\" Import"}},
    {"recursion through two functions",
     "int b(int x);\nint a(int x) { return b(x); }\nint b(int x) { return x ? a(x) : 0; }\n" KERNEL(
         "*o = a(*o);"),
     .refusal = "<source>:3:27: error: OpenCL C does not allow recursion"},
    {"an undefined variable", "extern constant int x;\n" KERNEL("*o = x;"),
     .refusal = "<source>:3:6: error: the variable 'x' is used but never defined"},
    {"a cluster size that varies", KERNEL("*o = sub_group_clustered_reduce_add(*o, o[1]);"),
     "-cl-std=CL3.0", .refusal = "<source>:2:6: error: the cluster size"},
};

static void check_assembly(const row *self, const ocfe_result *result)
{
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    assert_true(self->is_object ? validator_accepts_object(spirv, bytes) : is_complete(result));
    char *text = validator_disassemble(spirv, bytes);
    for (size_t i = 0; self->has[i]; i++)
        if (!strstr(text, self->has[i]))
            fail_msg("expected \"%s\" in:\n%s", self->has[i], text);
    for (size_t i = 0; self->lacks[i]; i++)
        if (strstr(text, self->lacks[i]))
            fail_msg("did not expect \"%s\" in:\n%s", self->lacks[i], text);
    free(text);
}

static void check_row(void **state)
{
    const row *self = *state;
    ocfe_device *device = NULL;
    if (self->device)
        assert_int_equal(ocfe_device_parse(self->device, strlen(self->device), &device, NULL),
                         OCFE_OK);
    ocfe_request request = request_for(self->source, self->options, device);
    request.max_spirv_version = self->max_spirv_version;
    ocfe_result *result = NULL;
    (self->is_object ? ocfe_compile : ocfe_build)(shared_compiler(), &request, &result);
    if (self->refusal) {
        expect_status(result, OCFE_ERROR_SOURCE);
        expect_log(result, self->refusal);
    } else {
        check_assembly(self, result);
    }
    ocfe_result_free(result);
    ocfe_device_free(device);
}

int main(void)
{
    deps_require("tools");
    struct CMUnitTest tests[sizeof rows / sizeof *rows];
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        tests[i] = (struct CMUnitTest){
            .name = rows[i].name, .test_func = check_row, .initial_state = &rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
