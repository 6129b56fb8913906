/* The rules for image types, samplers, and reads and writes of images. */
#include "environment/checker.h"

#include "spirv/images.h"

/* The words of OpTypeImage. */
enum {
    SAMPLED_TYPE = 2,
    DIMENSIONS,
    DEPTH,
    ARRAYED,
    MULTISAMPLED,
    SAMPLED,
    FORMAT,
    ACCESS
};

static void check_image_type(checker *self, const uint32_t *type)
{
    const uint32_t dimensions = type[DIMENSIONS];
    demand(self, spirv_is(spirv_definition(&self->module, type[SAMPLED_TYPE]), SpvOpTypeVoid),
           "the sampled type of an image must be void");
    demand(self, type[SAMPLED] == 0, "an image must not say whether it is sampled");
    demand(self, type[FORMAT] == SpvImageFormatUnknown, "the format of an image must be Unknown");
    demand(self, spirv_length(type) > ACCESS, "an image must have an access qualifier");
    demand(self, dimensions <= SpvDim3D || dimensions == SpvDimBuffer,
           "an image must be 1D, 2D, 3D or a buffer");
    demand(self, !type[ARRAYED] || dimensions <= SpvDim2D, "only a 1D or 2D image may be an array");
    demand(self, (!type[DEPTH] && !type[MULTISAMPLED]) || dimensions == SpvDim2D,
           "only a 2D image may hold depths or several samples");
    if (type[MULTISAMPLED])
        demand_name(self, "a multisampled image", "cl_khr_gl_msaa_sharing");
    else if (type[DEPTH] && !device_has(self->device, "cl_khr_gl_depth_images"))
        demand_name(self, "a depth image", "cl_khr_depth_images");
}

static void check_sampler(checker *self, const uint32_t *sampler)
{
    demand(self,
           sampler[3] <= SpvSamplerAddressingModeRepeatMirrored && sampler[4] <= 1 &&
               sampler[5] <= SpvSamplerFilterModeLinear,
           "a sampler must have one addressing mode, one kind of coordinate and one filter");
}

static bool is_zero(const spirv_module *module, uint32_t id)
{
    const uint32_t *value = spirv_definition(module, id);
    return spirv_is(value, SpvOpConstantNull) || (spirv_is(value, SpvOpConstant) && !value[3]);
}

const char *lacks_mip_levels(const ocfe_device *device, const spirv_module *module,
                             const uint32_t *instruction)
{
    const uint32_t operands = spirv_image_operands(instruction);
    uint32_t level = spirv_image_level(instruction);
    if (spirv_is(instruction, SpvOpImageQuerySizeLod))
        level = instruction[4];
    if (!(operands & SpvImageOperandsGradMask) && (!level || is_zero(module, level)))
        return NULL;
    const char *needed = spirv_is(instruction, SpvOpImageWrite) ? "cl_khr_mipmap_image_writes"
                                                                : "cl_khr_mipmap_image";
    return device_has(device, needed) ? NULL : needed;
}

static void check_coordinate(checker *self, SpvOp op, const uint32_t *image, number_type type)
{
    /* The index in an array is one more component, and three are padded to four. */
    const uint32_t dimensions = image[DIMENSIONS] == SpvDimBuffer ? 1 : image[DIMENSIONS] + 1;
    const uint32_t used = dimensions + image[ARRAYED];
    demand(self, type.bits == 32 && type.lanes == (used == 3 ? 4 : used),
           "a coordinate must have 32-bit components: 1, 2 or 4, as the image has");
    demand(self, op != SpvOpImageWrite || type.op == SpvOpTypeInt,
           "the coordinate of a write must be made of integers");
}

/* SPIR-V itself gives a sample four components, even of a depth. */
static void check_texel(checker *self, SpvOp op, const uint32_t *image, number_type type)
{
    const bool is_scalar = image[DEPTH] && op != SpvOpImageSampleExplicitLod;
    demand(self, type.lanes == (is_scalar ? 1 : 4),
           "a texel must have four components, or one for a depth");
    demand(self, type.bits == 32 || (type.op == SpvOpTypeFloat && type.bits == 16),
           "a texel must be made of 32-bit numbers or of halves");
}

static void check_access(checker *self, const uint32_t *access)
{
    const SpvOp op = spirv_op(access);
    const uint32_t image_at = spirv_result_index(access) + 1;
    const uint32_t *image = spirv_type_of(&self->module, access[image_at]);
    if (spirv_is(image, SpvOpTypeSampledImage))
        image = spirv_definition(&self->module, image[2]);
    if (!spirv_is(image, SpvOpTypeImage))
        return;
    demand(self, !(spirv_image_operands(access) & SpvImageOperandsConstOffsetMask),
           "an image read or write must have no ConstOffset");
    demand(self, !image[MULTISAMPLED] || op == SpvOpImageRead,
           "a multisampled image can only be read, and without a sampler");
    check_coordinate(self, op, image, type_of_value(self, access[image_at + 1]));
    check_texel(self, op, image, type_of_value(self, access[op == SpvOpImageWrite ? 3 : 2]));
    if (op != SpvOpImageSampleExplicitLod && spirv_image_level(access))
        demand(self, is_integer(type_of_value(self, spirv_image_level(access)), 32, 1),
               "without a sampler, a mip level must be a 32-bit integer");
    if (op == SpvOpImageWrite && image[DIMENSIONS] == SpvDim3D)
        demand_name(self, "a write to a 3D image", "cl_khr_3d_image_writes");
}

void check_image_instruction(checker *self, const uint32_t *instruction)
{
    switch (spirv_op(instruction)) {
    case SpvOpTypeImage:
        check_image_type(self, instruction);
        break;
    case SpvOpConstantSampler:
        check_sampler(self, instruction);
        break;
    case SpvOpImageRead:
    case SpvOpImageWrite:
    case SpvOpImageSampleExplicitLod:
        check_access(self, instruction);
        break;
    default:
        break;
    }
}
