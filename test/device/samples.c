#include "device/samples.h"

#include "support/build.h"

#include <fnmatch.h>
#include <string.h>

#define FEATURE "__opencl_c_"
#define ORDER ", memory_order_relaxed, memory_scope_work_group)"
#define ATOMIC_INT "(volatile global atomic_int *)p"

/* A statement, in which p points to global and l to local integers, and further parameters. The
 * first pattern that matches a name counts. */
static const struct {
    const char *pattern;
    const char *statement;
    const char *parameters;
} samples[] = {
    {"*3d_image_writes", "write_imagef(i, (int4)0, (float4)1)", ", write_only image3d_t i"},
    {FEATURE "atomic_order_seq_cst",
     "atomic_store_explicit(" ATOMIC_INT ", 1, memory_order_seq_cst, memory_scope_work_group)", ""},
    {FEATURE "atomic_scope_all_devices",
     "atomic_store_explicit(" ATOMIC_INT ", 1, memory_order_relaxed, memory_scope_all_devices)",
     ""},
    {FEATURE "atomic_scope_device",
     "atomic_store_explicit(" ATOMIC_INT ", 1, memory_order_relaxed, memory_scope_device)", ""},
    {FEATURE "device_enqueue", "*p = is_valid_event(create_user_event())", ""},
    {"cl_ext_image_raw10_raw12", "*p = CLK_UNSIGNED_INT_RAW10_EXT", ""},
    {"cl_ext_image_unorm_int_2_101010", "*p = CLK_UNORM_INT_2_101010_EXT", ""},
    {"cl_ext_image_unsigned_10x6_12x4_14x2", "*p = CLK_UNSIGNED_INT12X4_EXT", ""},
    {"*_fp64", "*p = sqrt((double)*p)", ""},
    {FEATURE "generic_address_space", "*p = get_fence(p)", ""},
    {FEATURE "images", "*p = get_image_width(i)", ", read_only image2d_t i"},
    {"*_int64", "*p = (long)*p * p[1] >> 32", ""},
    {"*_input_4x8bit", "*p = dot(as_char4(*p), as_uchar4(*p))", ""},
    {"*_input_4x8bit_packed", "*p = dot_4x8packed_su_int(*p, *p)", ""},
    {"*_scope_sub_group", "*p = clock_read_sub_group()", ""},
    {"*_scope_work_group", "*p = clock_read_hilo_work_group().x", ""},
    {"*_kernel_clock*", "*p = clock_read_device()", ""},
    {FEATURE "pipes", "write_pipe(out, p)", ", write_only pipe uint out"},
    {FEATURE "program_scope_global_variables", "static global int n; *p = n++", ""},
    {FEATURE "read_write_images", "*p = read_imageui(i, (int2)0).x", ", read_write image2d_t i"},
    {FEATURE "subgroups", "*p = sub_group_reduce_add(*p)", ""},
    {FEATURE "work_group_collective_functions", "*p = work_group_reduce_add(*p)", ""},
    {"cl_amd_media_ops", "*p = amd_sad(*p, p[1], 0U)", ""},
    {"cl_amd_media_ops2", "*p = amd_bfm(*p, p[1])", ""},
    {"cl_arm_*_accumulate_int16", "*p = arm_dot_acc(as_short2(*p), as_short2(*p), 1)", ""},
    {"cl_arm_*_accumulate_int8", "*p = arm_dot_acc(as_char4(*p), as_char4(*p), 1)", ""},
    {"cl_arm_*_saturate_int8", "*p = arm_dot_acc_sat(as_char4(*p), as_char4(*p), 1)", ""},
    {"cl_arm_*_product_int8", "*p = arm_dot(as_char4(*p), as_char4(*p))", ""},
    {"cl_ext_float_atomics", "atomic_fetch_add((volatile global atomic_float *)p, 1.0f)", ""},
    {"cl_intel_bfloat16_conversions", "*p = intel_convert_bfloat16_as_ushort(as_float(*p))", ""},
    {"cl_intel_device_side_avc_motion_estimation",
     "*p = intel_sub_group_avc_mce_get_default_non_dc_luma_intra_penalty()", ""},
    {"cl_intel_media_block_io", "*p = intel_sub_group_media_block_read_ui2((int2)0, 8, 2, i).y",
     ", read_only image2d_t i"},
    {"cl_intel_split_work_group_barrier",
     "intel_work_group_barrier_arrive(CLK_LOCAL_MEM_FENCE);"
     "intel_work_group_barrier_wait(CLK_LOCAL_MEM_FENCE, memory_scope_work_group)",
     ""},
    {"cl_intel_subgroup_2d_block_io",
     "intel_sub_group_2d_block_prefetch_8b_1r32x1c(p, 64, 64, 64, (int2)0)", ""},
    {"*_split_matrix_*", "*p = intel_sub_group_u8_u8_split_matrix_mad_k32(*p, (uint8)1, (int2)0).x",
     ""},
    {"*_accumulate_tf32", "*p = intel_sub_group_tf32_tf32_matrix_mad_k8(1.f, (float8)1, 0.f)", ""},
    {"*_matrix_multiply_accumulate", "*p = intel_sub_group_u8_u8_matrix_mad_k32(*p, (uint8)1, 0)",
     ""},
    {"cl_intel_subgroup_buffer_prefetch", "intel_sub_group_block_prefetch_ui4(p)", ""},
    {"cl_intel_subgroup_local_block_io", "*p = intel_sub_group_block_read(l)", ""},
    {"cl_intel_subgroups", "*p = intel_sub_group_shuffle_down(*p, p[1], 1)", ""},
    {"cl_intel_subgroups_char", "*p = intel_sub_group_block_read_uc((global uchar *)p)", ""},
    {"cl_intel_subgroups_long", "*p = intel_sub_group_block_read_ul((global ulong *)p)", ""},
    {"cl_intel_subgroups_short", "*p = intel_sub_group_block_read_us((global ushort *)p)", ""},
    {"cl_khr_async_work_group_copy_fence", "async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE)", ""},
    {"cl_khr_depth_images", "*p = read_imagef(i, (int2)0)", ", read_only image2d_depth_t i"},
    {"cl_khr_extended_async_copies", "async_work_group_copy_2D2D(l, 0, p, 0, 4, 2, 2, 3, 2, 0)",
     ""},
    {"cl_khr_extended_bit_ops", "*p = bit_reverse(*p)", ""},
    {"cl_khr_fp16", "*p = sqrt((half)*p)", ""},
    {"cl_khr_gl_msaa_sharing", "*p = get_image_num_samples(i)", ", read_only image2d_msaa_t i"},
    {"cl_khr_global_int32_base_atomics", "atom_inc(p)", ""},
    {"cl_khr_global_int32_extended_atomics", "atom_or(p, 1U)", ""},
    {"cl_khr_int64_base_atomics", "atom_inc((global ulong *)p)", ""},
    {"cl_khr_int64_extended_atomics", "atom_or((global ulong *)p, 1UL)", ""},
    {"cl_khr_integer_dot_product", "*p = dot_acc_sat_4x8packed_uu_uint(*p, *p, 1U)", ""},
    {"cl_khr_local_int32_base_atomics", "atom_inc(l)", ""},
    {"cl_khr_local_int32_extended_atomics", "atom_or(l, 1U)", ""},
    {"cl_khr_mipmap_image", "*p = get_image_num_mip_levels(i)", ", read_only image2d_t i"},
    {"cl_khr_mipmap_image_writes", "write_imagef(i, (int2)0, 1, (float4)1)",
     ", write_only image2d_t i"},
    {"cl_khr_subgroup_ballot", "*p = sub_group_ballot(*p).x", ""},
    {"cl_khr_subgroup_clustered_reduce", "*p = sub_group_clustered_reduce_add(*p, 4)", ""},
    {"cl_khr_subgroup_extended_types", "*p = sub_group_broadcast(as_uchar4(*p), 0).y", ""},
    {"cl_khr_subgroup_non_uniform_arithmetic", "*p = sub_group_non_uniform_reduce_mul(*p)", ""},
    {"cl_khr_subgroup_non_uniform_vote", "*p = sub_group_elect()", ""},
    {"cl_khr_subgroup_rotate", "*p = sub_group_rotate(*p, 1)", ""},
    {"cl_khr_subgroup_shuffle", "*p = sub_group_shuffle(*p, 1)", ""},
    {"cl_khr_subgroup_shuffle_relative", "*p = sub_group_shuffle_up(*p, 1)", ""},
    {"cl_khr_work_group_uniform_arithmetic", "*p = work_group_reduce_xor(*p)", ""},
    {"cl_ocfe_complex_algorithms", "*p = creal(work_group_reduce_mul(CMPLXF(*p, 1)))", ""},
    {"cl_ocfe_sub_group_mask", "*p = sub_group_mask_count(sub_group_mask_ballot(*p))", ""},
};

/* These add a format, a promise or an attribute, or share their built-ins with another name. */
static const char without_builtins[] =
    " __cl_clang_bitfields __cl_clang_function_pointers"
    " __cl_clang_non_portable_kernel_param_types __cl_clang_variadic_functions"
    " __opencl_c_atomic_order_acq_rel __opencl_c_ext_image_raw10_raw12 "
    "__opencl_c_ext_image_unorm_int_2_101010 __opencl_c_ext_image_unsigned_10x6_12x4_14x2 "
    "cl_arm_printf cl_arm_shared_virtual_memory cl_img_yuv_image cl_intel_packed_yuv "
    "cl_intel_planar_yuv cl_intel_required_subgroup_size cl_khr_byte_addressable_store "
    "cl_khr_gl_depth_images cl_khr_srgb_image_writes cl_khr_subgroup_named_barrier "
    "cl_khr_subgroups cl_nv_pragma_unroll cles_khr_2d_image_array_writes ";

static void write_float_atomic(const char *name, buffer *source)
{
    const char *type = strstr(name, "fp16") ? "half" : strstr(name, "fp32") ? "float" : "double";
    const char *operation = strstr(name, "add")   ? "fetch_add"
                            : strstr(name, "min") ? "fetch_min"
                                                  : "exchange";
    buffer_printf(
        source, "kernel void k(volatile %s atomic_%s *a) { atomic_%s_explicit(a, (%s)1" ORDER "; }",
        strstr(name, "local") ? "local" : "global", type, operation, type);
}

bool sample_write(const ocfe_extension *row, buffer *source)
{
    if (row->kind == OCFE_EXTENSION_API || row->not_lowered)
        return false;
    if (fnmatch(FEATURE "ext_fp*", row->name, 0) == 0) {
        write_float_atomic(row->name, source);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (fnmatch(samples[i].pattern, row->name, 0) == 0) {
            buffer_printf(source, "kernel void k(global uint *p, local uint *l%s) { %s; }\n",
                          samples[i].parameters, samples[i].statement);
            return true;
        }
    }
    if (!strstr(without_builtins, row->name))
        fail_msg("%s has no sample", row->name);
    return false;
}
