/* Each rule of the environment, with a module that breaks it. Where the rule is about the device,
 * the same module must pass once the device has what the message names. */
#include "environment/environment.h"
#include "spirv/assemble.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct row {
    const char *complaint;
    const char *body;
    const char *device;    /* NULL: opencl-3.0 */
    const char *changes;   /* to that device */
    const char *cure;      /* changes with which the module passes */
    const char *head;      /* before the memory model */
    const char *model;     /* NULL: the right one */
    const char *globals;   /* after the common ones */
    const char *signature; /* NULL: none but a void result */
    unsigned minor;
} row;

#define GLOBALS                                                                                    \
    COMMON_TYPES                                                                                   \
    "%bool = OpTypeBool %short = OpTypeInt 16 0 %half = OpTypeFloat 16 "                           \
    "%int2 = OpTypeVector %int 2 %int3 = OpTypeVector %int 3 %int4 = OpTypeVector %int 4 "         \
    "%long2 = OpTypeVector %long 2 %long4 = OpTypeVector %long 4 %float2 = OpTypeVector %float 2 " \
    "%plong = OpTypePointer CrossWorkgroup %long %phalf = OpTypePointer CrossWorkgroup %half "     \
    "%plocal = OpTypePointer Workgroup %int %pconstant = OpTypePointer UniformConstant %int "      \
    "%pprivate = OpTypePointer Function %int %pgeneric = OpTypePointer Generic %int "              \
    "%b = OpUndef %bool %c = OpUndef %char %s = OpUndef %short %i = OpUndef %int "                 \
    "%f = OpUndef %float %i2 = OpUndef %int2 %i3 = OpUndef %int3 %i4 = OpUndef %int4 "             \
    "%l = OpUndef %long %l2 = OpUndef %long2 %f2 = OpUndef %float2 %pi = OpUndef %pint "           \
    "%pl = OpUndef %plong %pf = OpUndef %pfloat %ph = OpUndef %phalf %pc = OpUndef %pchar "        \
    "%local = OpUndef %plocal %constant = OpUndef %pconstant "                                     \
    "%all = OpConstant %int 0 %device = OpConstant %int 1 %group = OpConstant %int 2 "             \
    "%sub = OpConstant %int 3 %item = OpConstant %int 4 %relaxed = OpConstant %int 0 "             \
    "%acquire = OpConstant %int 2 %release = OpConstant %int 4 %both = OpConstant %int 8 "         \
    "%sequential = OpConstant %int 16 %images = OpConstant %int 2056 "                             \
    "%function = OpTypeFunction %void "

#define IMAGE(operands) .globals = "%image = OpTypeImage " operands " %m = OpUndef %image "
#define IMAGE_2D(access) IMAGE("%void 2D 0 0 0 0 Unknown " access)
#define SAMPLED(operands)                                                                          \
    IMAGE(operands " %sampled = OpTypeSampledImage %image %sm = OpUndef %sampled")
#define BUILT_IN(name, storage, type)                                                              \
    .globals = "OpDecorate %v BuiltIn " name " %pv = OpTypePointer " storage " " type              \
               " %v = OpVariable %pv " storage
#define PARAMETER(type) .signature = "%void None %function %a = OpFunctionParameter " type
#define OLD .device = "opencl-1.2"
#define ALL .device = "generic"
#define WITH_SUB_GROUPS .changes = "+__opencl_c_subgroups"
#define WITH_INTEL .changes = "+cl_intel_spirv_subgroups"
#define LACKS(name) "needs " name ", which", .cure = "+" name

static row rows[] = {
    /* Declarations */
    {"version of SPIR-V", .minor = 3, .cure = "+cl_khr_subgroup_ballot"},
    {LACKS("cl_khr_fp64"), .head = "OpCapability Float64"},
    {"outside OpenCL's", .head = "OpCapability Shader", ALL},
    {LACKS("cl_khr_mipmap_image_writes"), .head = "OpCapability ImageMipmap",
     .changes = "+cl_khr_mipmap_image"},
    {"needs SPV_INTEL_subgroups", .head = "OpExtension \"SPV_INTEL_subgroups\"",
     .changes = "+cl_intel_subgroups", .cure = "+cl_intel_spirv_subgroups"},
    {LACKS("SPV_KHR_linkonce_odr"), .head = "OpExtension \"SPV_KHR_linkonce_odr\""},
    {"instruction set", .head = "%set = OpExtInstImport \"GLSL.std.450\""},
    {LACKS("cl_khr_spirv_extended_debug_info"),
     .head = "%set = OpExtInstImport \"OpenCL.DebugInfo.100\""},
    {"addressing model", .model = "Physical32 OpenCL"},
    {"addressing model", .model = "Logical OpenCL"},
    {"memory model", .model = "Physical64 Simple"},
    {"no signedness", .globals = "%t = OpTypeInt 32 1"},
    {"an integer must", .globals = "%t = OpTypeInt 24 0"},
    {"floating-point number", .globals = "%t = OpTypeFloat 128"},
    {"a vector must", .globals = "%t = OpTypeVector %int 5"},
    {"Input storage", BUILT_IN("WorkDim", "CrossWorkgroup", "%int")},
    {"wrong type", BUILT_IN("GlobalInvocationId", "Input", "%int3")},
    {"not one of OpenCL's", BUILT_IN("VertexId", "Input", "%int")},
    {LACKS("__opencl_c_subgroups"), BUILT_IN("SubgroupId", "Input", "%int")},

    /* Kernels */
    {"execution model", .globals = "OpEntryPoint GLCompute %k \"other\""},
    {"return void", .signature = "%int None %function"},
    {"the host can pass", PARAMETER("%bool")},
    {"the host can pass", .globals = "%event = OpTypeEvent", PARAMETER("%event")},
    {"pointer argument", PARAMETER("%pprivate")},
    {"pointer argument", PARAMETER("%pgeneric"), .cure = "+__opencl_c_device_enqueue"},
    {"recursive",
     "%r = OpFunctionCall %void %g OpReturn OpFunctionEnd "
     "%g = OpFunction %void None %function %e = OpLabel %r2 = OpFunctionCall %void %g"},

    /* Atomics */
    {"scope of an atomic needs OpenCL 2.0", "%r = OpAtomicLoad %int %local %group %relaxed", OLD},
    {"scope of an atomic needs OpenCL 2.0", "%r = OpAtomicLoad %int %local %sub %relaxed", OLD,
     WITH_SUB_GROUPS},
    {"order of an atomic needs OpenCL 2.0", "OpAtomicStore %pi %device %sequential %i", OLD},
    {LACKS("__opencl_c_atomic_scope_device"), "%r = OpAtomicIAdd %int %pi %device %relaxed %i"},
    {LACKS("__opencl_c_atomic_scope_all_devices"), "OpAtomicFlagClear %pi %all %relaxed"},
    {LACKS("__opencl_c_subgroups"), "%r = OpAtomicXor %int %pi %sub %relaxed %i"},
    {"a scope outside", "%r = OpAtomicLoad %int %pi %item %relaxed", ALL},
    {LACKS("__opencl_c_atomic_order_acq_rel"), "%r = OpAtomicLoad %int %pi %group %acquire"},
    {LACKS("__opencl_c_atomic_order_acq_rel"),
     "%r = OpAtomicCompareExchange %int %pi %group %relaxed %acquire %i %i"},
    {LACKS("__opencl_c_atomic_order_seq_cst"),
     "%r = OpAtomicFlagTestAndSet %bool %pi %group %sequential"},
    {LACKS("cl_khr_int64_base_atomics"), "%r = OpAtomicLoad %long %pl %group %relaxed"},
    {"integer of 32 or 64", "%r = OpAtomicLoad %char %pc %group %relaxed", ALL},
    {"integer of 32 or 64",
     "%r = OpAtomicCompareExchange %float %pf %group %relaxed %relaxed %f %f", ALL},
    {LACKS("__opencl_c_atomic_scope_device"),
     "%r = OpAtomicExchange %float %pf %device %relaxed %f"},
    {"global, local, private", "%r = OpAtomicLoad %int %constant %group %relaxed"},
    {LACKS("__opencl_c_ext_fp32_global_atomic_add"),
     "%r = OpAtomicFAddEXT %float %pf %group %relaxed %f"},
    {LACKS("__opencl_c_ext_fp32_global_atomic_min_max"),
     "%r = OpAtomicFMaxEXT %float %pf %group %relaxed %f"},
    {LACKS("__opencl_c_ext_fp16_global_atomic_load_store"),
     "%r = OpAtomicLoad %half %ph %group %relaxed"},

    /* Fences and barriers */
    {"order of a fence needs OpenCL 2.0", "OpMemoryBarrier %group %both", OLD},
    {"order of a fence needs OpenCL 2.0", "OpControlBarrier %group %group %relaxed", OLD},
    {"scope of a fence needs OpenCL 2.0", "OpMemoryBarrier %device %sequential", OLD},
    {LACKS("__opencl_c_subgroups"), "OpMemoryBarrier %sub %sequential", OLD},
    {LACKS("__opencl_c_atomic_order_seq_cst"), "OpControlBarrier %group %group %sequential"},
    {LACKS("__opencl_c_atomic_scope_device"), "OpControlBarrier %group %device %both"},
    {"needs OpenCL C 2.0", "OpMemoryBarrier %item %both"},
    {"image memory", "OpControlBarrier %group %device %images", ALL},
    {"image memory", "OpMemoryBarrier %all %images", ALL},
    {"split barrier", "OpControlBarrierArriveINTEL %group %group %acquire", ALL},
    {"split barrier", "OpControlBarrierWaitINTEL %group %group %release", ALL},
    {"Workgroup or Subgroup", "OpControlBarrier %device %group %both", ALL},
    {LACKS("__opencl_c_subgroups"), "OpControlBarrier %sub %group %both"},

    /* Groups */
    {"must be Workgroup", "OpGroupWaitEvents %sub %i %pi", ALL},
    {"must be Workgroup", "%r = OpGroupIMulKHR %int %sub Reduce %i", ALL},
    {"must be Subgroup", "%r = OpGroupNonUniformElect %bool %group", ALL},
    {LACKS("__opencl_c_work_group_collective_functions"), "%r = OpGroupAll %bool %group %b",
     WITH_SUB_GROUPS},
    {LACKS("__opencl_c_subgroups"), "%r = OpGroupIAdd %int %sub Reduce %i"},
    {"scalar number", "%r = OpGroupFAdd %float2 %sub Reduce %f2", ALL},
    {"scalar number", "%r = OpGroupNonUniformShuffle %int2 %sub %i2 %i", ALL},
    {"scalar number", "%r = OpGroupNonUniformAllEqual %bool %sub %i2", ALL},
    {"scalar number", "%r = OpGroupNonUniformBroadcastFirst %int2 %sub %i2", ALL},
    {"scalar number", "%r = OpGroupNonUniformIAdd %int2 %sub Reduce %i2", ALL},
    {"on numbers", "%r = OpGroupNonUniformBroadcast %pint %sub %pi %i", ALL},
    {"narrow integer", "%r = OpGroupIAdd %short %group Reduce %s", ALL},
    {"a vector", "%r = OpGroupBroadcast %int2 %group %i2 %i", ALL},
    {LACKS("cl_khr_subgroup_extended_types"), "%r = OpGroupBroadcast %int2 %sub %i2 %i",
     WITH_SUB_GROUPS},
    {"needs cl_khr_subgroup_extended_types", "%r = OpGroupUMax %char %sub Reduce %c", WITH_INTEL,
     .cure = "+cl_intel_subgroups_char"},
    {"truth value", "%r = OpGroupLogicalAndKHR %int %group Reduce %i", ALL},
    {"truth value", "%r = OpGroupNonUniformLogicalOr %int %sub Reduce %i", ALL},
    {"a ballot", "%r = OpGroupNonUniformBallot %long2 %sub %b", ALL},
    {"a ballot", "%r = OpGroupNonUniformBallotBitCount %int %sub Reduce %i2", ALL},
    {LACKS("cl_khr_subgroup_clustered_reduce"),
     "%r = OpGroupNonUniformIAdd %int %sub ClusteredReduce %i %item", WITH_SUB_GROUPS},
    {"Intel's shuffles", "%r = OpSubgroupShuffleINTEL %long2 %l2 %i", ALL},
    {LACKS("cl_intel_subgroups_short"), "%r = OpSubgroupShuffleXorINTEL %short %s %i", WITH_INTEL},
    {"Intel's block", "OpSubgroupBlockWriteINTEL %pi %i3", ALL},
    {LACKS("cl_intel_subgroups_long"), "%r = OpSubgroupBlockReadINTEL %long %pl", WITH_INTEL},
    {LACKS("cl_intel_subgroup_local_block_io"), "%r = OpSubgroupBlockReadINTEL %int %local",
     WITH_INTEL},
    {LACKS("__opencl_c_kernel_clock_scope_sub_group"), "%r = OpReadClockKHR %long %sub",
     .changes = "+cl_khr_kernel_clock"},
    {"give 64 bits", "%r = OpReadClockKHR %int %sub", ALL},
    {"a clock must be", "%r = OpReadClockKHR %long %item", ALL},

    /* Images */
    {"must be void", IMAGE("%float 2D 0 0 0 0 Unknown ReadOnly")},
    {"whether it is sampled", IMAGE("%void 2D 0 0 0 1 Unknown ReadOnly")},
    {"must be Unknown", IMAGE("%void 2D 0 0 0 0 Rgba8 ReadOnly")},
    {"access qualifier", IMAGE_2D("")},
    {"or a buffer", IMAGE("%void Cube 0 0 0 0 Unknown ReadOnly")},
    {"may be an array", IMAGE("%void 3D 0 1 0 0 Unknown ReadOnly")},
    {"may hold depths", IMAGE("%void 1D 1 0 0 0 Unknown ReadOnly"), ALL},
    {LACKS("cl_khr_depth_images"), IMAGE("%void 2D 1 0 0 0 Unknown ReadOnly")},
    {LACKS("cl_khr_gl_msaa_sharing"), IMAGE("%void 2D 0 0 1 0 Unknown ReadOnly")},
    {"can only be read", "OpImageWrite %m %i2 %i4", IMAGE("%void 2D 0 0 1 0 Unknown WriteOnly"),
     ALL},
    {"one filter", .globals = "%t = OpTypeSampler %n = OpConstantSampler %t Clamp 0 !2"},
    {"one addressing mode", .globals = "%t = OpTypeSampler %n = OpConstantSampler %t !5 0 0"},
    {"ConstOffset", "%r = OpImageRead %int4 %m %i2 ConstOffset %i2", IMAGE_2D("ReadOnly")},
    {"a coordinate", "%r = OpImageRead %int4 %m %i3", IMAGE("%void 3D 0 0 0 0 Unknown ReadOnly")},
    {"a coordinate", "%r = OpImageRead %int4 %m %l2", IMAGE_2D("ReadOnly")},
    {"of a write", "OpImageWrite %m %f2 %i4", IMAGE_2D("WriteOnly")},
    {"four components", "OpImageWrite %m %i2 %i", IMAGE_2D("WriteOnly")},
    {"or of halves", "%r = OpImageRead %long4 %m %i2", IMAGE_2D("ReadOnly")},
    {"a mip level", "OpImageWrite %m %i2 %i4 Lod %l", IMAGE_2D("WriteOnly"), ALL},
    {LACKS("cl_khr_3d_image_writes"), "OpImageWrite %m %i4 %i4",
     IMAGE("%void 3D 0 0 0 0 Unknown WriteOnly")},
    {LACKS("cl_khr_mipmap_image_writes"), "OpImageWrite %m %i2 %i4 Lod %i", IMAGE_2D("WriteOnly"),
     .changes = "+cl_khr_mipmap_image"},
    {LACKS("cl_khr_mipmap_image"), "%r = OpImageQuerySizeLod %int2 %m %i", IMAGE_2D("ReadOnly")},
    {LACKS("cl_khr_mipmap_image"), "%r = OpImageSampleExplicitLod %int4 %sm %f2 Lod %f",
     SAMPLED("%void 2D 0 0 0 0 Unknown ReadOnly")},
    {LACKS("cl_khr_mipmap_image"), "%r = OpImageSampleExplicitLod %int4 %sm %f2 Grad %f2 %f2",
     SAMPLED("%void 2D 0 0 0 0 Unknown ReadOnly")},
};

static const char *or_else(const char *text, const char *otherwise)
{
    return text ? text : otherwise;
}

static buffer module_of(const row *self)
{
    buffer text = {0};
    buffer_printf(&text,
                  "OpCapability Addresses OpCapability Kernel %s OpMemoryModel %s "
                  "OpEntryPoint Kernel %%k \"k\" %s %s %%k = OpFunction %s %%entry = OpLabel %s "
                  "OpReturn OpFunctionEnd",
                  or_else(self->head, ""), or_else(self->model, "Physical64 OpenCL"), GLOBALS,
                  or_else(self->globals, ""), or_else(self->signature, "%void None %function"),
                  or_else(self->body, ""));
    const buffer module = assemble(self->minor, text.data);
    buffer_free(&text);
    return module;
}

static ocfe_status check(const row *self, const char *more_changes, bool is_object, buffer *error)
{
    ocfe_device *base;
    ocfe_device *device;
    buffer changes = {0};
    buffer_printf(&changes, "%s %s", or_else(self->changes, ""), more_changes);
    assert_int_equal(ocfe_device_builtin(or_else(self->device, "opencl-3.0"), &base, NULL),
                     OCFE_OK);
    assert_int_equal(ocfe_device_derive(base, changes.data, &device, NULL), OCFE_OK);
    buffer module = module_of(self);
    const ocfe_status status =
        environment_check(module.data, module.size, device, is_object, error);
    buffer_free(&module);
    buffer_free(&changes);
    ocfe_device_free(device);
    ocfe_device_free(base);
    return status;
}

static void is_refused(void **state)
{
    const row *self = *state;
    buffer error = {0};
    assert_int_equal(check(self, "", false, &error), OCFE_ERROR_MODULE);
    if (!strstr(buffer_text(&error), self->complaint))
        fail_msg("the complaint is: %s", buffer_text(&error));
    buffer_free(&error);
    if (self->cure && check(self, self->cure, false, &error) != OCFE_OK)
        fail_msg("with %s: %s", self->cure, buffer_text(&error));
}

static void an_object_may_link_once(void **state)
{
    (void)state;
    const row object = {.head = "OpExtension \"SPV_KHR_linkonce_odr\""};
    assert_int_equal(check(&object, "", true, NULL), OCFE_OK);
}

/* A sanitizer sees any read outside the module, since each copy is exactly as long. */
static void damage_word(const buffer *module, size_t at, uint32_t word)
{
    uint32_t *copy = malloc(module->size);
    memcpy(copy, module->data, module->size);
    copy[at] = word;
    const ocfe_status status = environment_check(copy, module->size, device_generic(), false, NULL);
    assert_true(status == OCFE_OK || status == OCFE_ERROR_MODULE);
    free(copy);
}

static void damaged_modules_get_an_answer(void **state)
{
    (void)state;
    const size_t own_words = 40; /* a row's text comes last */
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        buffer module = module_of(&rows[i]);
        const uint32_t *words = BUFFER_ITEMS(&module, uint32_t);
        const size_t count = BUFFER_COUNT(&module, uint32_t);
        for (size_t at = i ? count - own_words : 0; at < count; at++) {
            const uint32_t wrong[] = {0,
                                      1,
                                      UINT32_MAX,
                                      words[at] + 1,
                                      words[at] - 1,
                                      words[at] - (1U << SpvWordCountShift)};
            for (size_t k = 0; k < COUNT_OF(wrong); k++)
                damage_word(&module, at, wrong[k]);
        }
        buffer_free(&module);
    }
}

int main(void)
{
    struct CMUnitTest tests[2 + COUNT_OF(rows)] = {cmocka_unit_test(an_object_may_link_once),
                                                   cmocka_unit_test(damaged_modules_get_an_answer)};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        tests[2 + i] = (struct CMUnitTest){
            .name = rows[i].complaint, .test_func = is_refused, .initial_state = &rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
