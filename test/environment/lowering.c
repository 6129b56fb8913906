/* Built-ins whose instruction depends on what the device's environment allows. */
#include "support/buffer.h"
#include "support/build.h"

#include <fnmatch.h>

/* The assembly names a constant after its value. Scopes: 0 all devices, 1 device, 2 work-group,
 * 3 sub-group, 4 work-item. Semantics add up 2 acquire, 4 release, 8 both, 16 sequential, 256
 * local, 512 global and 2048 image memory. */
typedef struct row {
    const char *body;
    const char *device;
    const char *changes;
    const char *has;     /* a pattern of the shell, for part of the assembly */
    const char *lacks;   /* the same */
    const char *refusal; /* in the log, where the place must be on the body's line */
    const char *parameter;
} row;

#define OLD "opencl-1.2"
#define LEAST "opencl-3.0"
#define ALL "generic"
#define ATOMIC "(global atomic_int *)g"
#define FLOAT_ATOMIC "(global atomic_float *)g"
#define ORDER(name) ", memory_order_" name ", memory_scope_work_group)"
/* Orders on global memory. Translator 22 adds the bit for that storage class, 512. */
#define RELAXED "%uint_@(0|512)\n"
#define ACQUIRE "%uint_@(2|514)\n"
#define NO_ACQ_REL .refusal = "this memory order needs __opencl_c_atomic_order_acq_rel"
#define IMAGE(type) .parameter = type " m"
#define PICTURE IMAGE("read_only image2d_t")
#define READ_WITH(sampler) "*g = read_imagef(m, " sampler ", (float2)0).x"

static row rows[] = {
    /* Atomics of OpenCL C 1.x */
    {"atomic_inc(l)", OLD, .has = "OpAtomicIIncrement %uint %* %uint_1 %uint_0\n"},
    {"atom_cmpxchg(l, *g, 7)", OLD, .has = " %* %uint_1 %uint_0* %uint_0* %uint_7"},
    {"atomic_xchg((local float *)l, 1.0f)", OLD,
     .has = "OpAtomicExchange %uint %* %uint_1 %uint_0"},
    {"atomic_inc(l)", ALL, .has = " %* %uint_2 %uint_0\n"},
    {"atomic_inc(g)", ALL, .has = " %* %uint_1 %uint_0\n"},
    {"atomic_inc(g)", LEAST, .has = " %* %uint_2 %uint_0\n"},

    /* Fences and barriers */
    {"mem_fence(CLK_GLOBAL_MEM_FENCE)", OLD, .has = "OpMemoryBarrier %uint_2 %uint_528\n"},
    {"read_mem_fence(CLK_LOCAL_MEM_FENCE)", OLD, .has = "OpMemoryBarrier %uint_2 %uint_272\n"},
    {"write_mem_fence(*g)", OLD, .has = "OpMemoryBarrier %uint_2 %uint_784\n"},
    {"read_mem_fence(CLK_LOCAL_MEM_FENCE)", LEAST, .has = "OpMemoryBarrier %uint_2 %uint_258\n"},
    {"barrier(0)", OLD, .has = "OpControlBarrier %uint_2 %uint_2 %uint_16\n"},
    {"barrier(CLK_LOCAL_MEM_FENCE)", LEAST, .has = "OpControlBarrier %uint_2 %uint_2 %uint_264\n"},
    {"barrier(CLK_LOCAL_MEM_FENCE)", LEAST, "+__opencl_c_atomic_order_seq_cst", "%uint_272\n"},
    {"sub_group_barrier(CLK_LOCAL_MEM_FENCE)", "opencl-3.1",
     .has = "OpControlBarrier %uint_3 %uint_3 %uint_264\n"},
    {"work_group_barrier(*g, memory_scope_device)", ALL,
     .has = "OpControlBarrier %uint_2 %uint_1 %uint_784\n*OpControlBarrier %uint_2 %uint_2 "
            "%uint_2064\n"},
    {"work_group_barrier(CLK_IMAGE_MEM_FENCE, *g)", ALL, .has = "%uint_2 %uint_2 %uint_2064\n",
     .lacks = "OpControlBarrier*OpControlBarrier"},
    {"atomic_work_item_fence(*g, memory_order_release, memory_scope_device)", ALL,
     .has = "OpMemoryBarrier %uint_1 %uint_772\n*OpMemoryBarrier %uint_2 %uint_2052\n"},
    {"intel_work_group_barrier_wait(CLK_GLOBAL_MEM_FENCE, memory_scope_device)", ALL,
     .has = "OpControlBarrier %uint_2 %uint_2* %uint_2064\n"},
    {"intel_work_group_barrier_wait(CLK_LOCAL_MEM_FENCE)", OLD,
     "+cl_intel_split_work_group_barrier", "OpControlBarrier"},
    {"atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item)",
     ALL, .has = "OpMemoryBarrier %uint_4 %uint_2056\n"},
    {"atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item)",
     LEAST, .has = "OpMemoryBarrier %uint_2 %uint_2056\n"},

    /* Atomics of OpenCL C 2.0 */
    {"atomic_load_explicit(" ATOMIC ORDER("acquire"), LEAST, NO_ACQ_REL},
    {"atomic_store_explicit(" ATOMIC ", 1" ORDER("release"), LEAST, NO_ACQ_REL},
    {"atomic_fetch_or_explicit(" ATOMIC ", 1" ORDER("acq_rel"), LEAST, NO_ACQ_REL},
    {"atomic_flag_clear_explicit((global atomic_flag *)g" ORDER("release"), LEAST, NO_ACQ_REL},
    {"atomic_compare_exchange_weak_explicit(" ATOMIC
     ", l, 1, memory_order_relaxed" ORDER("acquire"),
     LEAST, NO_ACQ_REL},
    {"atomic_fetch_add_explicit(" FLOAT_ATOMIC ", 1.0f" ORDER("acquire"), LEAST,
     "+cl_ext_float_atomics,-SPV_EXT_shader_atomic_float_add", NO_ACQ_REL},
    {"memory_order o = memory_order_acquire; atomic_load_explicit(" ATOMIC
     ", o, memory_scope_work_group)",
     LEAST, NO_ACQ_REL},
    {"atomic_load_explicit(" ATOMIC ORDER("acquire"), LEAST, "+__opencl_c_atomic_order_acq_rel",
     "OpAtomicLoad %uint %* %uint_2 " ACQUIRE},
    {"atomic_load_explicit(" ATOMIC ", (memory_order)5, memory_scope_work_group)", LEAST,
     .refusal = "this memory order needs __opencl_c_atomic_order_seq_cst"},
    {"atomic_load_explicit(" ATOMIC ", memory_order_relaxed, (memory_scope)2)", LEAST,
     .refusal = "this memory scope needs __opencl_c_atomic_scope_device"},
    {"atomic_load_explicit(" ATOMIC ", *l, l[1])", LEAST, .has = " %* %uint_2 " RELAXED},
    {"atomic_load_explicit(" ATOMIC ", memory_order_relaxed, memory_scope_work_item)", ALL,
     .has = " %* %uint_2 " RELAXED},
    {"atomic_store(" FLOAT_ATOMIC ", atomic_exchange(" FLOAT_ATOMIC ", atomic_load(" FLOAT_ATOMIC
     ")))",
     ALL, .has = "OpAtomicLoad %uint *OpAtomicExchange %uint *OpAtomicStore"},
    {"atomic_store((global atomic_double *)g, 1.0)", ALL, .has = "Int64Atomics"},

    /* GCC's atomics */
    {"__sync_fetch_and_add(g, 7)", ALL, .has = "OpAtomicIAdd %uint %* %uint_1 %uint_16 %uint_7",
     .lacks = "OpMemoryBarrier"},
    {"__sync_fetch_and_add(g, 7)", OLD,
     .has = "OpMemoryBarrier * %* %uint_1 %uint_0 %uint_7\n*OpMemoryBarrier %uint_2 %uint_784"},
    {"__sync_fetch_and_nand(l, 7)", LEAST, .has = "OpMemoryBarrier %uint_2 %uint_776"},
    {"__sync_lock_test_and_set(l, 7)", LEAST, "+__opencl_c_atomic_order_acq_rel",
     " %* %uint_2 %uint_8 %uint_7"},
    {"__sync_val_compare_and_swap(g, 6, 7)", OLD,
     .has = " %* %uint_1 %uint_0* %uint_0* %uint_7 %uint_6"},
    {"__atomic_store_n(g, __atomic_load_n(l, __ATOMIC_SEQ_CST), __ATOMIC_SEQ_CST)", LEAST,
     "+__opencl_c_atomic_order_acq_rel",
     "OpAtomicLoad %uint %* %uint_2 %uint_2*OpAtomicStore %* %uint_2 %uint_4"},
    {"*g = __atomic_load_n(c, __ATOMIC_ACQUIRE)", OLD, .parameter = "constant int *c",
     .has = "OpLoad %uint %*"},
    {"__sync_fetch_and_add((global short *)g, 1)", ALL, .refusal = "integers of 32 or 64 bits"},
    {"__sync_synchronize()", OLD, .has = "OpMemoryBarrier %uint_2 %uint_784\n"},

    /* Images */
    {"write_imageui(m, (int2)0, *g, (uint4)1)", ALL, IMAGE("write_only image2d_t"),
     .has = "ImageMipmap*OpImageWrite * Lod|ZeroExtend %"},
    {"write_imagei(m, (int4)0, *g, (int4)1)", ALL, IMAGE("write_only image3d_t"),
     .has = "OpImageWrite * Lod|SignExtend %"},
    {"write_imagef(m, (int2)0, 1, 0.5f)", ALL, IMAGE("write_only image2d_depth_t"),
     .has = "OpImageWrite %m %* %float_0_5 Lod %uint_1"},
    {"*g = read_imageui(m, (int2)0, 7).x", ALL, IMAGE("read_only image2d_msaa_t"),
     .has = "OpImageRead * Sample|ZeroExtend %uint_7"},
    {"*g = read_imagei(m, (int4)0, 7).x", ALL, IMAGE("read_only image2d_array_msaa_t"),
     .has = "OpImageRead * Sample|SignExtend %uint_7"},
    {"*g = read_imagef(m, CLK_FILTER_LINEAR, (float2)0, 1.0f).x + get_image_num_mip_levels(m)",
     LEAST, "+cl_khr_mipmap_image", " Lod %float_1", "ImageMipmap", PICTURE},

    /* Samplers */
    {READ_WITH("CLK_ADDRESS_CLAMP"), OLD, PICTURE, .has = "OpConstantSampler * Clamp 0 Nearest"},
    {READ_WITH("CLK_NORMALIZED_COORDS_TRUE"), OLD, PICTURE, .has = " None 1 Nearest"},
    {READ_WITH("CLK_FILTER_LINEAR | CLK_FILTER_NEAREST"), OLD, PICTURE,
     .refusal = "two filter modes"},
    {"sampler_t s = 0x30; " READ_WITH("s"), OLD, PICTURE, .refusal = "two filter modes"},
    {"constant sampler_t s = CLK_ADDRESS_CLAMP | CLK_ADDRESS_MIRRORED_REPEAT | "
     "CLK_FILTER_LINEAR; " READ_WITH("s"),
     OLD, PICTURE, .refusal = "two addressing modes"},
    {READ_WITH("CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE"), OLD, PICTURE,
     .refusal = "two addressing modes"},
    {"const int m = CLK_ADDRESS_REPEAT | CLK_ADDRESS_CLAMP; const sampler_t spare = m | 0x10", OLD,
     .refusal = "two addressing modes"},
    {READ_WITH("0x1A"), OLD, PICTURE, .refusal = "two addressing modes"},
    {READ_WITH(
         "CLK_ADDRESS_CLAMP | (1 ? CLK_ADDRESS_CLAMP : CLK_ADDRESS_REPEAT) | CLK_ADDRESS_NONE"),
     OLD, PICTURE, .has = " Clamp 0 Nearest"},

    /* Groups */
    {"*g = clock_read_work_group() + get_local_size(0)", ALL,
     .has = "OpReadClockKHR %v2uint %uint_2"},
    {"*g = intel_sub_group_shuffle(*g, *l)", LEAST, "+cl_intel_subgroups", "OpGroupBroadcast",
     "INTEL"},
    {"*g = intel_sub_group_block_read_us((global ushort *)g)", OLD, "+cl_intel_subgroups_short",
     "SubgroupLocalInvocationId", "INTEL"},
    {"*g = intel_sub_group_shuffle(*g, *l)", LEAST, "+cl_intel_spirv_subgroups",
     "OpSubgroupShuffleINTEL"},
    {"*g = intel_sub_group_block_read_us16((global ushort *)g).sf", ALL, .has = "SubgroupMaxSize"},
    {"*g = intel_sub_group_block_read_us16(m, (int2)0).sf", ALL, PICTURE,
     .has = "OpSubgroupImageBlockReadINTEL %v16ushort %m"},
    {"intel_sub_group_block_write(m, (int2)0, intel_sub_group_shuffle(1U, 0))", ALL,
     IMAGE("write_only image2d_t"), .has = "OpSubgroupImageBlockWriteINTEL %m",
     .lacks = "OpExtension*OpExtension"},
    {"*g = intel_sub_group_block_read(m, (int2)0)", LEAST, "+cl_intel_subgroups", PICTURE,
     .refusal = "needs cl_intel_spirv_subgroups"},
    {"*g = sub_group_non_uniform_broadcast((int2)*g, *l).y", ALL,
     .has = "OpGroupNonUniformShuffle %uint *OpGroupNonUniformShuffle %uint "},
    {"*g = sub_group_non_uniform_broadcast((int2)*g, 1).y", ALL,
     .has = "OpGroupNonUniformBroadcast %v2uint"},
};

static bool contains(const char *text, const char *pattern)
{
    buffer whole = {0};
    buffer_printf(&whole, "*%s*", pattern);
    const bool found = fnmatch(whole.data, text, FNM_EXTMATCH) == 0;
    buffer_free(&whole);
    return found;
}

static void check_result(const row *self, const ocfe_result *result)
{
    expect_status(result, self->refusal ? OCFE_ERROR_SOURCE : OCFE_OK);
    if (self->refusal) {
        expect_log(result, self->refusal);
        assert_true(contains(ocfe_result_log(result), "<source>:2:*: error: "));
        return;
    }
    const char *text = ocfe_result_binary(result, NULL);
    if (!contains(text, self->has) || (self->lacks && contains(text, self->lacks)))
        fail_msg("expected \"%s\", and not \"%s\", in:\n%s", self->has,
                 self->lacks ? self->lacks : "", text);
}

static void check_row(void **state)
{
    const row *self = *state;
    ocfe_device *base;
    ocfe_device *device;
    assert_int_equal(ocfe_device_builtin(self->device, &base, NULL), OCFE_OK);
    assert_int_equal(ocfe_device_derive(base, self->changes, &device, NULL), OCFE_OK);
    buffer source = {0};
    buffer_printf(&source, "kernel void k(global int *g, local int *l, %s) {\n%s;\n}\n",
                  self->parameter ? self->parameter : "int unused", self->body);
    const bool is_old = contains(self->device, OLD);
    ocfe_request request = request_for(source.data, is_old ? "-w" : "-w -cl-std=CL3.0", device);
    request.output = OCFE_OUTPUT_ASSEMBLY;
    ocfe_result *result = build_request(&request);
    check_result(self, result);
    ocfe_result_free(result);
    buffer_free(&source);
    ocfe_device_free(device);
    ocfe_device_free(base);
}

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        tests[i] = (struct CMUnitTest){
            .name = rows[i].body, .test_func = check_row, .initial_state = &rows[i]};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
