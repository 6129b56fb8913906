/* The types, constants and functions of cl_intel_device_side_avc_motion_estimation. An estimation
 * has three phases: integer motion estimation (ime), refinement (ref), and the skip and intra check
 * (sic). What they have in common also exists for the generic phase, mce. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define AVC "intel_sub_group_avc_"
#define NEEDS .condition = {AVC_MOTION_ESTIMATION}
#define CONSTANT(name, value) {"CLK_AVC_ME_" name "_INTEL", " " value, BUILTIN_MACRO, NEEDS}
#define TYPE(name) {AVC name "_t", AVC name "_t", BUILTIN_BASIC_TYPE, NEEDS}
#define FUNCTION(name, definition) {AVC name, definition, NEEDS}

#define PAYLOAD(phase) AVC phase "_payload_t"
#define RESULT(phase) AVC phase "_result_t"
#define STREAM_IN(references) AVC "ime_" references "_reference_streamin_t"
#define STREAM_OUT(references) AVC "ime_result_" references "_reference_streamout_t"
#define IMAGE "read_only image2d_t, "

/* Each of `parameters` is followed by a comma, as the payload comes last. */
#define SETTER(phase, name, parameters)                                                            \
    FUNCTION(phase "_" name, PAYLOAD(phase) "(" parameters PAYLOAD(phase) ")")
#define GETTER(phase, name, type) FUNCTION(phase "_get_" name, type "(" RESULT(phase) ")")
#define EVALUATION(phase, name, parameters)                                                        \
    FUNCTION(phase "_evaluate_" name,                                                              \
             RESULT(phase) "(" IMAGE parameters "sampler_t, " PAYLOAD(phase) ")")

#define COMMON(phase)                                                                              \
    TYPE(phase "_payload"),                                                                        \
    TYPE(phase "_result"),                                                                         \
    SETTER(phase, "set_inter_{base_multi_reference,direction}_penalty", "uchar, "),                \
    SETTER(phase, "set_inter_shape_penalty", "ulong, "),                                           \
    SETTER(phase, "set_motion_vector_cost_function", "ulong, uint2, uchar, "),                     \
    SETTER(phase, "set_{source,single_reference}_interlaced_field_polarity", "uchar, "),           \
    SETTER(phase, "set_dual_reference_interlaced_field_polarities", "uchar, uchar, "),             \
    SETTER(phase, "set_ac_only_haar", ""),                                                         \
    GETTER(phase, "inter_distortions", "ushort")
#define INTER_RESULTS(phase)                                                                       \
    GETTER(phase, "motion_vectors", "ulong"),                                                      \
    GETTER(phase, "best_inter_distortion", "ushort"),                                              \
    GETTER(phase, "inter_{major_shape,minor_shapes,directions,motion_vector_count}", "uchar"),     \
    GETTER(phase, "inter_reference_ids", "uint"),                                                  \
    FUNCTION(phase "_get_inter_reference_interlaced_field_polarities",                             \
             "uchar(uint, uint, " RESULT(phase) ")")
#define SPECIFIC(phase)                                                                            \
    FUNCTION(phase "_convert_to_mce_payload", PAYLOAD("mce") "(" PAYLOAD(phase) ")"),              \
    FUNCTION(phase "_convert_to_mce_result", RESULT("mce") "(" RESULT(phase) ")"),                 \
    FUNCTION("mce_convert_to_" phase "_payload", PAYLOAD(phase) "(" PAYLOAD("mce") ")"),           \
    FUNCTION("mce_convert_to_" phase "_result", RESULT(phase) "(" RESULT("mce") ")"),              \
    EVALUATION(phase, "with_single_reference", IMAGE),                                             \
    EVALUATION(phase, "with_dual_reference", IMAGE IMAGE)
/* `direction` is the parameter that chooses between two references. */
#define STREAMS(references, images, direction)                                                     \
    TYPE("ime_" references "_reference_streamin"),                                                 \
    TYPE("ime_result_" references "_reference_streamout"),                                         \
    FUNCTION("ime_evaluate_with_" references "_reference_streamout",                               \
             STREAM_OUT(references) "(" images "sampler_t, " PAYLOAD("ime") ")"),                  \
    FUNCTION("ime_evaluate_with_" references "_reference_streamin",                                \
             RESULT("ime") "(" images "sampler_t, " PAYLOAD("ime") ", " STREAM_IN(references) ")"),\
    FUNCTION("ime_evaluate_with_" references "_reference_streaminout",                             \
             STREAM_OUT(references) "(" images "sampler_t, " PAYLOAD("ime") ", "                   \
             STREAM_IN(references) ")"),                                                           \
    FUNCTION("ime_get_" references "_reference_streamin",                                          \
             STREAM_IN(references) "(" STREAM_OUT(references) ")"),                                \
    FUNCTION("ime_strip_" references "_reference_streamout",                                       \
             RESULT("ime") "(" STREAM_OUT(references) ")"),                                        \
    FUNCTION("ime_get_streamout_major_shape_motion_vectors",                                       \
             "uint(" STREAM_OUT(references) ", uchar" direction ")"),                              \
    FUNCTION("ime_get_streamout_major_shape_distortions",                                          \
             "ushort(" STREAM_OUT(references) ", uchar" direction ")"),                            \
    FUNCTION("ime_get_streamout_major_shape_reference_ids",                                        \
             "uchar(" STREAM_OUT(references) ", uchar" direction ")")

static const builtin_row rows[] = {
    COMMON("mce"),
    INTER_RESULTS("mce"),
    FUNCTION("mce_get_default_inter_{base_multi_reference,direction}_penalty",
             "uchar(uchar, uchar)"),
    FUNCTION("mce_get_default_inter_shape_penalty", "ulong(uchar, uchar)"),
    FUNCTION("mce_get_default_inter_motion_vector_cost_table", "uint2(uchar, uchar)"),
    FUNCTION("mce_get_default_{high,medium,low}_penalty_cost_table", "uint2()"),
    FUNCTION("mce_get_default_intra_luma_shape_penalty", "uint(uchar, uchar)"),
    FUNCTION("mce_get_default_intra_luma_mode_penalty", "uchar(uchar, uchar)"),
    FUNCTION("mce_get_default_non_dc_luma_intra_penalty", "uint()"),
    FUNCTION("mce_get_default_intra_chroma_mode_base_penalty", "uchar()"),

    COMMON("ime"),
    INTER_RESULTS("ime"),
    SPECIFIC("ime"),
    STREAMS("single", IMAGE IMAGE, ""),
    STREAMS("dual", IMAGE IMAGE IMAGE, ", uchar"),
    FUNCTION("ime_initialize", PAYLOAD("ime") "(ushort2, uchar, uchar)"),
    {"intel_sub_group_{,avc_}ime_ref_window_size", "ushort2(uchar, char)", NEEDS},
    FUNCTION("ime_adjust_ref_offset", "short2(short2, ushort2, ushort2, ushort2)"),
    SETTER("ime", "set_single_reference", "short2, uchar, "),
    SETTER("ime", "set_dual_reference", "short2, short2, uchar, "),
    SETTER("ime", "set_{max_motion_vector_count,early_search_termination_threshold}", "uchar, "),
    SETTER("ime", "set_unidirectional_mix_disable", ""),
    SETTER("ime", "set_weighted_sad", "uint, "),
    FUNCTION("ime_get_border_reached", "uchar(uchar, " RESULT("ime") ")"),
    GETTER("ime", "{truncated_search_indication,unidirectional_early_search_termination}", "uchar"),
    GETTER("ime", "weighting_pattern_minimum_motion_vector", "uint"),
    GETTER("ime", "weighting_pattern_minimum_distortion", "ushort"),

    COMMON("ref"),
    INTER_RESULTS("ref"),
    SPECIFIC("ref"),
    FUNCTION("fme_initialize",
             PAYLOAD("ref") "(ushort2, ulong, uchar, uchar, uchar, uchar, uchar)"),
    FUNCTION("bme_initialize",
             PAYLOAD("ref") "(ushort2, ulong, uchar, uchar, uchar, uchar, uchar, uchar)"),
    SETTER("ref", "set_{bidirectional_mix_disable,bilinear_filter_enable}", ""),
    EVALUATION("ref", "with_multi_reference", "uint, "),
    EVALUATION("ref", "with_multi_reference", "uint, uchar, "),

    COMMON("sic"),
    SPECIFIC("sic"),
    FUNCTION("sic_initialize", PAYLOAD("sic") "(ushort2)"),
    FUNCTION("sic_get_motion_vector_mask", "uint(uint, uchar)"),
    SETTER("sic", "configure_skc", "uint, uint, ulong, uchar, uchar, "),
    SETTER("sic", "configure_ipe", "uchar, uchar, uchar, uchar, uchar, uchar, uchar, "),
    SETTER("sic", "configure_ipe",
           "uchar, uchar, uchar, uchar, uchar, uchar, ushort, ushort, ushort, uchar, "),
    SETTER("sic", "set_intra_luma_shape_penalty", "uint, "),
    SETTER("sic", "set_intra_luma_mode_cost_function", "uchar, uint, uint, "),
    SETTER("sic", "set_{intra_chroma_mode_cost_function,block_based_raw_skip_sad}", "uchar, "),
    SETTER("sic", "set_skc_bilinear_filter_enable", ""),
    SETTER("sic", "set_skc_forward_transform_enable", "ulong, "),
    EVALUATION("sic", "ipe", ""),
    EVALUATION("sic", "with_multi_reference", "uint, "),
    EVALUATION("sic", "with_multi_reference", "uint, uchar, "),
    GETTER("sic", "ipe_{luma_shape,chroma_mode}", "uchar"),
    GETTER("sic", "{best_ipe_luma_distortion,best_ipe_chroma_distortion,inter_raw_sads}", "ushort"),
    GETTER("sic", "packed_{ipe_luma_modes,skc_luma_sum_threshold}", "ulong"),
    GETTER("sic", "packed_skc_luma_count_threshold", "uint"),

    /* Clang lets a zero initialise the types, but for those of mce. */
    CONSTANT("INITIALIZE", "0x0"),
    {"CLK_AVC_{IME,REF,SIC}_{PAYLOAD,RESULT}_INITIALIZE_INTEL "
     "CLK_AVC_IME_RESULT_{SINGLE,DUAL}_REFERENCE_STREAM{IN,OUT}_INITIALIZE_INTEL", " 0x0",
     BUILTIN_MACRO, NEEDS},

    /* Shapes and directions. */
    CONSTANT("INTERLACED_SCAN_TOP_FIELD", "0x0"),
    CONSTANT("INTERLACED_SCAN_BOTTOM_FIELD", "0x1"),
    CONSTANT("{MAJOR_16x16,MINOR_8x8,MAJOR_FORWARD}", "0x0"),
    CONSTANT("{MAJOR_16x8,MINOR_8x4,MAJOR_BACKWARD}", "0x1"),
    CONSTANT("{MAJOR_8x16,MINOR_4x8,MAJOR_BIDIRECTIONAL}", "0x2"),
    CONSTANT("{MAJOR_8x8,MINOR_4x4}", "0x3"),
    CONSTANT("PARTITION_MASK_ALL", "0x0"),
    CONSTANT("PARTITION_MASK_16x16", "0x7E"),
    CONSTANT("PARTITION_MASK_16x8", "0x7D"),
    CONSTANT("PARTITION_MASK_8x16", "0x7B"),
    CONSTANT("PARTITION_MASK_8x8", "0x77"),
    CONSTANT("PARTITION_MASK_8x4", "0x6F"),
    CONSTANT("PARTITION_MASK_4x8", "0x5F"),
    CONSTANT("PARTITION_MASK_4x4", "0x3F"),
    CONSTANT("SLICE_TYPE_PRED", "0x0"),
    CONSTANT("SLICE_TYPE_BPRED", "0x1"),
    CONSTANT("SLICE_TYPE_INTRA", "0x2"),
    CONSTANT("FRAME_FORWARD", "0x1"),
    CONSTANT("FRAME_BACKWARD", "0x2"),
    CONSTANT("FRAME_DUAL", "0x3"),

    /* The search. */
    CONSTANT("SEARCH_WINDOW_EXHAUSTIVE", "0x0"),
    CONSTANT("SEARCH_WINDOW_SMALL", "0x1"),
    CONSTANT("SEARCH_WINDOW_TINY", "0x2"),
    CONSTANT("SEARCH_WINDOW_EXTRA_TINY", "0x3"),
    CONSTANT("SEARCH_WINDOW_DIAMOND", "0x4"),
    CONSTANT("SEARCH_WINDOW_LARGE_DIAMOND", "0x5"),
    CONSTANT("SEARCH_WINDOW_RESERVED0", "0x6"),
    CONSTANT("SEARCH_WINDOW_RESERVED1", "0x7"),
    CONSTANT("SEARCH_WINDOW_CUSTOM", "0x8"),
    CONSTANT("SAD_ADJUST_MODE_NONE", "0x0"),
    CONSTANT("SAD_ADJUST_MODE_HAAR", "0x2"),
    CONSTANT("SUBPIXEL_MODE_INTEGER", "0x0"),
    CONSTANT("SUBPIXEL_MODE_HPEL", "0x1"),
    CONSTANT("SUBPIXEL_MODE_QPEL", "0x3"),
    CONSTANT("COST_PRECISION_QPEL", "0x0"),
    CONSTANT("COST_PRECISION_HPEL", "0x1"),
    CONSTANT("COST_PRECISION_PEL", "0x2"),
    CONSTANT("COST_PRECISION_DPEL", "0x3"),
    CONSTANT("BIDIR_WEIGHT_QUARTER", "0x10"),
    CONSTANT("BIDIR_WEIGHT_THIRD", "0x15"),
    CONSTANT("BIDIR_WEIGHT_HALF", "0x20"),
    CONSTANT("BIDIR_WEIGHT_TWO_THIRD", "0x2B"),
    CONSTANT("BIDIR_WEIGHT_THREE_QUARTER", "0x30"),
    CONSTANT("BORDER_REACHED_LEFT", "0x0"),
    CONSTANT("BORDER_REACHED_RIGHT", "0x2"),
    CONSTANT("BORDER_REACHED_TOP", "0x4"),
    CONSTANT("BORDER_REACHED_BOTTOM", "0x8"),

    /* Skip checks. */
    CONSTANT("SKIP_BLOCK_PARTITION_16x16", "0x0"),
    CONSTANT("SKIP_BLOCK_PARTITION_8x8", "0x4000"),
    CONSTANT("SKIP_BLOCK_{16x16,8x8_0}_FORWARD_ENABLE", "0x01000000"),
    CONSTANT("SKIP_BLOCK_{16x16,8x8_0}_BACKWARD_ENABLE", "0x02000000"),
    CONSTANT("SKIP_BLOCK_16x16_DUAL_ENABLE", "0x03000000"),
    CONSTANT("SKIP_BLOCK_8x8_1_FORWARD_ENABLE", "0x04000000"),
    CONSTANT("SKIP_BLOCK_8x8_1_BACKWARD_ENABLE", "0x08000000"),
    CONSTANT("SKIP_BLOCK_8x8_2_FORWARD_ENABLE", "0x10000000"),
    CONSTANT("SKIP_BLOCK_8x8_2_BACKWARD_ENABLE", "0x20000000"),
    CONSTANT("SKIP_BLOCK_8x8_3_FORWARD_ENABLE", "0x40000000"),
    CONSTANT("SKIP_BLOCK_8x8_3_BACKWARD_ENABLE", "((int)0x80000000)"),
    CONSTANT("SKIP_BLOCK_8x8_FORWARD_ENABLE", "0x55000000"),
    CONSTANT("SKIP_BLOCK_8x8_BACKWARD_ENABLE", "((int)0xAA000000)"),
    CONSTANT("SKIP_BLOCK_8x8_DUAL_ENABLE", "((int)0xFF000000)"),
    CONSTANT("BLOCK_BASED_SKIP_4x4", "0x0"),
    CONSTANT("BLOCK_BASED_SKIP_8x8", "0x80"),

    /* Intra prediction. */
    CONSTANT("INTRA_16x16", "0x0"),
    CONSTANT("INTRA_8x8", "0x1"),
    CONSTANT("INTRA_4x4", "0x2"),
    CONSTANT("INTRA_LUMA_PARTITION_MASK_ALL", "0x0"),
    CONSTANT("INTRA_LUMA_PARTITION_MASK_16x16", "0x6"),
    CONSTANT("INTRA_LUMA_PARTITION_MASK_8x8", "0x5"),
    CONSTANT("INTRA_LUMA_PARTITION_MASK_4x4", "0x3"),
    CONSTANT("INTRA_NEIGHBOR_LEFT_MASK_ENABLE", "0x60"),
    CONSTANT("INTRA_NEIGHBOR_UPPER_MASK_ENABLE", "0x10"),
    CONSTANT("INTRA_NEIGHBOR_UPPER_RIGHT_MASK_ENABLE", "0x8"),
    CONSTANT("INTRA_NEIGHBOR_UPPER_LEFT_MASK_ENABLE", "0x4"),
    CONSTANT("LUMA_PREDICTOR_MODE_VERTICAL", "0x0"),
    CONSTANT("LUMA_PREDICTOR_MODE_HORIZONTAL", "0x1"),
    CONSTANT("LUMA_PREDICTOR_MODE_DC", "0x2"),
    CONSTANT("LUMA_PREDICTOR_MODE_DIAGONAL_DOWN_LEFT", "0x3"),
    CONSTANT("LUMA_PREDICTOR_MODE_{DIAGONAL_DOWN_RIGHT,PLANE}", "0x4"),
    CONSTANT("LUMA_PREDICTOR_MODE_VERTICAL_RIGHT", "0x5"),
    CONSTANT("LUMA_PREDICTOR_MODE_HORIZONTAL_DOWN", "0x6"),
    CONSTANT("LUMA_PREDICTOR_MODE_VERTICAL_LEFT", "0x7"),
    CONSTANT("LUMA_PREDICTOR_MODE_HORIZONTAL_UP", "0x8"),
    CONSTANT("CHROMA_PREDICTOR_MODE_DC", "0x0"),
    CONSTANT("CHROMA_PREDICTOR_MODE_HORIZONTAL", "0x1"),
    CONSTANT("CHROMA_PREDICTOR_MODE_VERTICAL", "0x2"),
    CONSTANT("CHROMA_PREDICTOR_MODE_PLANE", "0x3"),
};
/* clang-format on */

const builtin_table builtin_avc_functions = {rows, COUNT_OF(rows)};
