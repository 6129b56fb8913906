/* Which SPIR-V capabilities a device takes, by the OpenCL SPIR-V environment specification. */
#include "device/device.h"

#include <spirv/unified1/spirv.h>

#define IMAGES "__opencl_c_images"
#define AVC "SPV_INTEL_device_side_avc_motion_estimation"

/* Newer than some SPIR-V headers, or renamed in others. */
enum {
    CAPABILITY_LONG_COMPOSITES_INTEL = 6089,
    CAPABILITY_BFLOAT16_CONVERSION_INTEL = 6115
};

static const struct {
    uint32_t capability;
    const char *needs;       /* a single name, for messages; NULL if every device has it */
    const char *alternative; /* a requirement that does as well */
} capabilities[] = {
    {SpvCapabilityAddresses, NULL, NULL},
    {SpvCapabilityLinkage, NULL, NULL},
    {SpvCapabilityKernel, NULL, NULL},
    {SpvCapabilityVector16, NULL, NULL},
    {SpvCapabilityFloat16Buffer, NULL, NULL},
    {SpvCapabilityInt16, NULL, NULL},
    {SpvCapabilityInt8, NULL, NULL},
    {SpvCapabilityFloat16, "cl_khr_fp16", NULL},
    {SpvCapabilityFloat64, "cl_khr_fp64", NULL},
    {SpvCapabilityInt64, "__opencl_c_int64", NULL},
    {SpvCapabilityInt64Atomics, "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"},
    {SpvCapabilityImageBasic, IMAGES, NULL},
    {SpvCapabilityLiteralSampler, IMAGES, NULL},
    {SpvCapabilitySampled1D, IMAGES, NULL},
    {SpvCapabilityImage1D, IMAGES, NULL},
    {SpvCapabilitySampledBuffer, IMAGES, NULL},
    {SpvCapabilityImageBuffer, IMAGES, NULL},
    {SpvCapabilityImageReadWrite, "__opencl_c_read_write_images", NULL},
    {SpvCapabilityImageMipmap, "cl_khr_mipmap_image_writes", NULL},
    {SpvCapabilityPipes, "__opencl_c_pipes", NULL},
    {SpvCapabilityPipeStorage, "OpenCL 2.2", "2.2+__opencl_c_pipes"},
    {SpvCapabilityDeviceEnqueue, "__opencl_c_device_enqueue", NULL},
    {SpvCapabilityGenericPointer, "__opencl_c_generic_address_space", NULL},
    {SpvCapabilityGroups, "__opencl_c_work_group_collective_functions", SUB_GROUPS},
    {SpvCapabilitySubgroupDispatch, "__opencl_c_subgroups", "cl_intel_subgroups"},
    {SpvCapabilityNamedBarrier, "cl_khr_subgroup_named_barrier", NULL},
    {SpvCapabilityGroupNonUniform, "cl_khr_subgroup_non_uniform_vote",
     "cl_khr_subgroup_ballot|cl_khr_subgroup_non_uniform_arithmetic|cl_khr_subgroup_shuffle|"
     "cl_khr_subgroup_shuffle_relative|cl_khr_subgroup_clustered_reduce|cl_khr_subgroup_rotate"},
    {SpvCapabilityGroupNonUniformVote, "cl_khr_subgroup_non_uniform_vote", NULL},
    {SpvCapabilityGroupNonUniformArithmetic, "cl_khr_subgroup_non_uniform_arithmetic", NULL},
    {SpvCapabilityGroupNonUniformBallot, "cl_khr_subgroup_ballot", NULL},
    {SpvCapabilityGroupNonUniformShuffle, "cl_khr_subgroup_shuffle", NULL},
    {SpvCapabilityGroupNonUniformShuffleRelative, "cl_khr_subgroup_shuffle_relative", NULL},
    {SpvCapabilityGroupNonUniformClustered, "cl_khr_subgroup_clustered_reduce", NULL},
    {SpvCapabilityGroupNonUniformRotateKHR, "SPV_KHR_subgroup_rotate", NULL},
    {SpvCapabilityGroupUniformArithmeticKHR, "SPV_KHR_uniform_group_instructions", NULL},
    {SpvCapabilityBitInstructions, "SPV_KHR_bit_instructions", NULL},
    {SpvCapabilityDotProduct, "SPV_KHR_integer_dot_product", NULL},
    {SpvCapabilityDotProductInput4x8BitPacked, "SPV_KHR_integer_dot_product", NULL},
    {SpvCapabilityDotProductInput4x8Bit, "__opencl_c_integer_dot_product_input_4x8bit", NULL},
    {SpvCapabilityShaderClockKHR, "SPV_KHR_shader_clock", NULL},
    {SpvCapabilityExpectAssumeKHR, "SPV_KHR_expect_assume", NULL},
    {SpvCapabilityAtomicFloat16AddEXT, "SPV_EXT_shader_atomic_float16_add", NULL},
    {SpvCapabilityAtomicFloat32AddEXT, "__opencl_c_ext_fp32_global_atomic_add",
     "__opencl_c_ext_fp32_local_atomic_add"},
    {SpvCapabilityAtomicFloat64AddEXT, "__opencl_c_ext_fp64_global_atomic_add",
     "__opencl_c_ext_fp64_local_atomic_add"},
    {SpvCapabilityAtomicFloat16MinMaxEXT, "__opencl_c_ext_fp16_global_atomic_min_max",
     "__opencl_c_ext_fp16_local_atomic_min_max"},
    {SpvCapabilityAtomicFloat32MinMaxEXT, "__opencl_c_ext_fp32_global_atomic_min_max",
     "__opencl_c_ext_fp32_local_atomic_min_max"},
    {SpvCapabilityAtomicFloat64MinMaxEXT, "__opencl_c_ext_fp64_global_atomic_min_max",
     "__opencl_c_ext_fp64_local_atomic_min_max"},
    {SpvCapabilitySubgroupShuffleINTEL, "SPV_INTEL_subgroups", NULL},
    {SpvCapabilitySubgroupBufferBlockIOINTEL, "SPV_INTEL_subgroups", NULL},
    {SpvCapabilitySubgroupImageBlockIOINTEL, "SPV_INTEL_subgroups", NULL},
    {SpvCapabilitySubgroupImageMediaBlockIOINTEL, "SPV_INTEL_media_block_io", NULL},
    {SpvCapabilitySubgroupAvcMotionEstimationINTEL, AVC, NULL},
    {SpvCapabilitySubgroupAvcMotionEstimationIntraINTEL, AVC, NULL},
    {SpvCapabilitySubgroupAvcMotionEstimationChromaINTEL, AVC, NULL},
    {SpvCapabilityAsmINTEL, "SPV_INTEL_inline_assembly", NULL},
    {SpvCapabilityFunctionPointersINTEL, "SPV_INTEL_function_pointers", NULL},
    {SpvCapabilityIndirectReferencesINTEL, "SPV_INTEL_function_pointers", NULL},
    {SpvCapabilitySplitBarrierINTEL, "SPV_INTEL_split_barrier", NULL},
    {SpvCapabilityOptNoneINTEL, "SPV_INTEL_optnone", NULL},
    {CAPABILITY_LONG_COMPOSITES_INTEL, "SPV_INTEL_long_constant_composite", NULL},
    {CAPABILITY_BFLOAT16_CONVERSION_INTEL, "SPV_INTEL_bfloat16_conversion", NULL},
};

const char *device_lacks_capability(const ocfe_device *device, uint32_t capability)
{
    for (size_t i = 0; i < COUNT_OF(capabilities); i++) {
        if (capabilities[i].capability != capability)
            continue;
        const char *alternative = capabilities[i].alternative;
        const bool has = device_meets(device, capabilities[i].needs) ||
                         (alternative && device_meets(device, alternative));
        return has ? NULL : capabilities[i].needs;
    }
    return "a capability outside OpenCL's SPIR-V environment";
}
