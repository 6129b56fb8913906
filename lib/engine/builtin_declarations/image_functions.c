/* Built-in functions for images. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define READS .effects = BUILTIN_READS
#define CONST .effects = BUILTIN_CONST
#define MIPMAP .gate = {"cl_khr_mipmap_image"}
#define MIPMAP_WRITES .gate = {"cl_khr_mipmap_image_writes"}
#define READABLE "{read_only,read_write} "
#define WRITABLE "{write_only,read_write} "
#define ANY "{read_only,write_only,read_write} "
#define IMAGES_2D "image2d{,_array}{,_depth,_msaa,_msaa_depth}_t"

static const builtin_row rows[] = {
    {"read_image$P", "$p4(read_only $K, sampler_t, {int,float}$k)", READS},
    {"read_image$P", "$p4(" READABLE "$K, int$k)", READS},
    {"read_image$P", "$p4(" READABLE "image1d_buffer_t, int)", READS},
    {"read_image$P", "$p4(" READABLE "$Y_msaa_t, int$y, int)", READS},
    {"read_imagef", "float(read_only $Z, sampler_t, {int,float}$z)", READS},
    {"read_imagef", "float(" READABLE "$Z, int$z)", READS},
    {"read_imagef", "float(" READABLE "$Y_msaa_depth_t, int$y, int)", READS},

    {"read_image$P", "$p4(" READABLE "$K, sampler_t, float$k, float)", READS, MIPMAP},
    {"read_image$P", "$p4(" READABLE "image1d_t, sampler_t, float, float, float)", READS, MIPMAP},
    {"read_image$P", "$p4(" READABLE "image1d_array_t, sampler_t, float2, float, float)", READS,
     MIPMAP},
    {"read_image$P", "$p4(" READABLE "$Y_t, sampler_t, float$y, float2, float2)", READS, MIPMAP},
    {"read_image$P", "$p4(" READABLE "image3d_t, sampler_t, float4, float4, float4)", READS,
     MIPMAP},
    {"read_imagef", "float(" READABLE "$Z, sampler_t, float$z, float)", READS, MIPMAP},
    {"read_imagef", "float(" READABLE "$Z, sampler_t, float$z, float2, float2)", READS, MIPMAP},

    {"write_image$P", "void(" WRITABLE "$K, int$k, $p4)"},
    {"write_image$P", "void(" WRITABLE "image1d_buffer_t, int, $p4)"},
    {"write_imagef", "void(" WRITABLE "$Z, int$z, float)"},
    {"write_image$P", "void(" WRITABLE "$K, int$k, int, $p4)", MIPMAP_WRITES},
    {"write_imagef", "void(" WRITABLE "$Z, int$z, int, float)", MIPMAP_WRITES},

    {"get_image_{width,channel_order,channel_data_type}",
     "int(" ANY "image1d{,_array,_buffer}_t)", CONST},
    {"get_image_{width,height,channel_order,channel_data_type}", "int(" ANY IMAGES_2D ")", CONST},
    {"get_image_{width,height,depth,channel_order,channel_data_type}", "int(" ANY "image3d_t)",
     CONST},
    {"get_image_dim", "int2(" ANY IMAGES_2D ")", CONST},
    {"get_image_dim", "int4(" ANY "image3d_t)", CONST},
    {"get_image_array_size", "size_t(" ANY "image1d_array_t)", CONST},
    {"get_image_array_size", "size_t(" ANY "image2d_array{,_depth,_msaa,_msaa_depth}_t)", CONST},
    {"get_image_num_samples", "int(" ANY "$Y_msaa{,_depth}_t)", CONST},
    {"get_image_num_mip_levels", "int(" ANY "$K)", CONST, MIPMAP},
    {"get_image_num_mip_levels", "int(" ANY "$Z)", CONST, MIPMAP},
};
/* clang-format on */

const builtin_table builtin_image_functions = {rows, COUNT_OF(rows)};
