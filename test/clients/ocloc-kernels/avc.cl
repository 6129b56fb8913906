// gpus: skl
#pragma OPENCL EXTENSION cl_intel_device_side_avc_motion_estimation : enable

__attribute__((intel_reqd_sub_group_size(16)))
kernel void search(read_only image2d_t source, read_only image2d_t reference, global ulong *vectors)
{
    const sampler_t sampler = CLK_AVC_ME_INITIALIZE_INTEL;
    intel_sub_group_avc_ime_payload_t payload = intel_sub_group_avc_ime_initialize(
        (ushort2)0, CLK_AVC_ME_PARTITION_MASK_16x16_INTEL, CLK_AVC_ME_SAD_ADJUST_MODE_NONE_INTEL);
    payload = intel_sub_group_avc_ime_set_single_reference(
        (short2)0, CLK_AVC_ME_SEARCH_WINDOW_EXHAUSTIVE_INTEL, payload);
    const intel_sub_group_avc_ime_result_t result =
        intel_sub_group_avc_ime_evaluate_with_single_reference(source, reference, sampler, payload);
    vectors[get_global_id(0)] = intel_sub_group_avc_ime_get_motion_vectors(result);
}
