/* Built-in functions for images. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define READS .effects = BUILTIN_READS
#define CONST .effects = BUILTIN_CONST
#define MIPMAP .condition = {"cl_khr_mipmap_image"}
#define MIPMAP_WRITES .condition = {"cl_khr_mipmap_image_writes"}
#define READABLE "{read_only,read_write} "
#define WRITABLE "{write_only,read_write} "
#define ANY "{read_only,write_only,read_write} "
#define IMAGES_2D "image2d{,_array}{,_depth,_msaa,_msaa_depth}_t"

static const builtin_row rows[] = {
    {"read_image<texel.suffix>",
     "<texel>4(read_only <image>, sampler_t, {int,float}<image.coords>)", READS},
    {"read_image<texel.suffix>", "<texel>4(" READABLE "<image>, int<image.coords>)", READS},
    {"read_image<texel.suffix>", "<texel>4(" READABLE "image1d_buffer_t, int)", READS},
    {"read_image<texel.suffix>", "<texel>4(" READABLE "<image2d>_msaa_t, int<image2d.coords>, int)",
     READS},
    {"read_imagef", "float(read_only <depth_image>, sampler_t, {int,float}<depth_image.coords>)",
     READS},
    {"read_imagef", "float(" READABLE "<depth_image>, int<depth_image.coords>)", READS},
    {"read_imagef", "float(" READABLE "<image2d>_msaa_depth_t, int<image2d.coords>, int)", READS},

    {"read_image<texel.suffix>",
     "<texel>4(" READABLE "<image>, sampler_t, float<image.coords>, float)", READS, MIPMAP},
    {"read_image<texel.suffix>", "<texel>4(" READABLE "image1d_t, sampler_t, float, float, float)",
     READS, MIPMAP},
    {"read_image<texel.suffix>",
     "<texel>4(" READABLE "image1d_array_t, sampler_t, float2, float, float)", READS, MIPMAP},
    {"read_image<texel.suffix>",
     "<texel>4(" READABLE "<image2d>_t, sampler_t, float<image2d.coords>, float2, float2)", READS,
     MIPMAP},
    {"read_image<texel.suffix>",
     "<texel>4(" READABLE "image3d_t, sampler_t, float4, float4, float4)", READS, MIPMAP},
    {"read_imagef", "float(" READABLE "<depth_image>, sampler_t, float<depth_image.coords>, float)",
     READS, MIPMAP},
    {"read_imagef",
     "float(" READABLE "<depth_image>, sampler_t, float<depth_image.coords>, float2, float2)",
     READS, MIPMAP},

    {"write_image<texel.suffix>", "void(" WRITABLE "<image>, int<image.coords>, <texel>4)"},
    {"write_image<texel.suffix>", "void(" WRITABLE "image1d_buffer_t, int, <texel>4)"},
    {"write_imagef", "void(" WRITABLE "<depth_image>, int<depth_image.coords>, float)"},
    {"write_image<texel.suffix>", "void(" WRITABLE "<image>, int<image.coords>, int, <texel>4)",
     MIPMAP_WRITES},
    {"write_imagef", "void(" WRITABLE "<depth_image>, int<depth_image.coords>, int, float)",
     MIPMAP_WRITES},

    {"get_image_{width,channel_order,channel_data_type}",
     "int(" ANY "image1d{,_array,_buffer}_t)", CONST},
    {"get_image_{width,height,channel_order,channel_data_type}", "int(" ANY IMAGES_2D ")", CONST},
    {"get_image_{width,height,depth,channel_order,channel_data_type}", "int(" ANY "image3d_t)",
     CONST},
    {"get_image_dim", "int2(" ANY IMAGES_2D ")", CONST},
    {"get_image_dim", "int4(" ANY "image3d_t)", CONST},
    {"get_image_array_size", "size_t(" ANY "image1d_array_t)", CONST},
    {"get_image_array_size", "size_t(" ANY "image2d_array{,_depth,_msaa,_msaa_depth}_t)", CONST},
    {"get_image_num_samples", "int(" ANY "<image2d>_msaa{,_depth}_t)", CONST},
    {"get_image_num_mip_levels", "int(" ANY "<image>)", CONST, MIPMAP},
    {"get_image_num_mip_levels", "int(" ANY "<depth_image>)", CONST, MIPMAP},
};
/* clang-format on */

const builtin_table builtin_image_functions = {rows, COUNT_OF(rows)};
