/* Reads and writes of images. */
#include "lower/builtins.h"

#include "device/device.h"

#include <string.h>

enum {
    IMAGE_SIGN_VERSION = 140,
    SAMPLE_ARGS = 3, /* image, sampler and coordinate; then a level, or two gradients */
    GRADIENT_ARGS = 5
};

/* Only SPIR-V 1.4 can say whether the texels of an image are signed. */
static uint32_t sign_operand(const lowering *self, const char *suffix)
{
    if (!target_spirv_version(self->target, IMAGE_SIGN_VERSION))
        return 0;
    if (strcmp(suffix, "ui") == 0)
        return SpvImageOperandsZeroExtendMask;
    return strcmp(suffix, "i") == 0 ? SpvImageOperandsSignExtendMask : 0;
}

/* A gradient in three dimensions is a float4 in OpenCL C, but has three lanes in SPIR-V. */
static LLVMValueRef narrow_gradient(const lowering *self, LLVMValueRef gradient)
{
    if (lane_count(LLVMTypeOf(gradient)) != 4)
        return gradient;
    LLVMValueRef lanes[] = {word_constant(self, 0), word_constant(self, 1), word_constant(self, 2)};
    return LLVMBuildShuffleVector(self->builder, gradient, gradient,
                                  LLVMConstVector(lanes, COUNT_OF(lanes)), "");
}

/* A sample always has four lanes, of which a depth is the first. */
static LLVMValueRef build_sample(lowering *self, LLVMValueRef call, recipe sample)
{
    LLVMBuilderRef builder = build_before(self, call);
    const unsigned count = LLVMGetNumArgOperands(call);
    LLVMValueRef args[GRADIENT_ARGS];
    for (unsigned i = 0; i < count; i++)
        args[i] = i < SAMPLE_ARGS ? LLVMGetOperand(call, i)
                                  : narrow_gradient(self, LLVMGetOperand(call, i));
    LLVMTypeRef texel_type = LLVMVectorType(lane_type(LLVMTypeOf(call)), 4);
    LLVMValueRef texel = build_stand_in(self, sample, texel_type, args, count);
    if (texel_type == LLVMTypeOf(call))
        return texel;
    return LLVMBuildExtractElement(builder, texel, word_constant(self, 0), "");
}

static void lower_sampled_read(lowering *self, const builtin *callee, uint32_t sign)
{
    const unsigned count = LLVMCountParams(callee->function);
    const uint32_t level =
        count == GRADIENT_ARGS ? SpvImageOperandsGradMask : SpvImageOperandsLodMask;
    recipe sample = {
        SpvOpImageSampleExplicitLod, sign ? IMAGE_SIGN_VERSION : 0,
        .operands = {{USE_SAMPLED_IMAGE, 0}, {USE_ARGUMENT, 2}, {USE_LITERAL, sign | level}}};
    if (count == SAMPLE_ARGS)
        recipe_append(&sample, USE_FLOAT_CONSTANT, 0);
    for (unsigned i = SAMPLE_ARGS; i < count; i++)
        recipe_append(&sample, USE_ARGUMENT, i);
    if (count == SAMPLE_ARGS && !strstr(callee->parameters, "depth")) {
        make_stand_in(self, callee->function, sample);
        return;
    }
    EACH_USE (use, callee->function) {
        replace(LLVMGetUser(use), build_sample(self, LLVMGetUser(use), sample));
    }
}

bool lower_image_access(lowering *self, const builtin *callee)
{
    const bool is_read = starts_with(callee->name, "read_image");
    if (!is_read && !starts_with(callee->name, "write_image"))
        return false;
    const uint32_t sign = sign_operand(self, strstr(callee->name, "image") + strlen("image"));
    if (strstr(callee->parameters, "ocl_sampler")) {
        lower_sampled_read(self, callee, sign);
        return true;
    }
    /* The image and the coordinate come first, and a texel to write comes last. */
    const unsigned count = LLVMCountParams(callee->function);
    recipe access = plain_recipe(is_read ? SpvOpImageRead : SpvOpImageWrite, 2);
    access.version = sign ? IMAGE_SIGN_VERSION : 0;
    if (!is_read)
        recipe_append(&access, USE_ARGUMENT, count - 1);
    if (count > (is_read ? 2U : 3U)) {
        /* The third argument chooses a sample to read, or a level to write. */
        recipe_append(&access, USE_LITERAL,
                      sign | (is_read ? SpvImageOperandsSampleMask : SpvImageOperandsLodMask));
        recipe_append(&access, USE_ARGUMENT, 2);
    } else if (sign) {
        recipe_append(&access, USE_LITERAL, sign);
    }
    make_stand_in(self, callee->function, access);
    return true;
}

/* Translator 15 aborts on a block of 16 shorts. */
bool lower_image_block(lowering *self, const builtin *callee)
{
    const bool is_read = starts_with(callee->name, "intel_sub_group_block_read");
    if ((!is_read && !starts_with(callee->name, "intel_sub_group_block_write")) ||
        !strstr(callee->parameters, "ocl_image"))
        return false;
    if (!device_has_spirv_extension(self->target->device, "SPV_INTEL_subgroups"))
        refuse(self, LLVMGetUser(LLVMGetFirstUse(callee->function)),
               "this block of an image needs cl_intel_spirv_subgroups, which the device lacks");
    make_stand_in(self, callee->function,
                  is_read ? plain_recipe(SpvOpSubgroupImageBlockReadINTEL, 2)
                          : plain_recipe(SpvOpSubgroupImageBlockWriteINTEL, 3));
    return true;
}
