/* The optional operands of the instructions with which kernels read and write images. */
#ifndef OCFE_SPIRV_IMAGES_H
#define OCFE_SPIRV_IMAGES_H

#include "spirv/reader.h"

/* The word that holds their mask, if the instruction is that long; 0 for other instructions. */
static inline uint32_t spirv_image_operands_index(const uint32_t *instruction)
{
    if (spirv_is(instruction, SpvOpImageWrite))
        return 4;
    return spirv_is(instruction, SpvOpImageRead) ||
                   spirv_is(instruction, SpvOpImageSampleExplicitLod)
               ? 5
               : 0;
}

static inline uint32_t spirv_image_operands(const uint32_t *instruction)
{
    const uint32_t at = spirv_image_operands_index(instruction);
    return at ? spirv_word(instruction, at) : 0;
}

/* The id of the mip level, or 0. It comes first, since kernels have no Bias. */
static inline uint32_t spirv_image_level(const uint32_t *instruction)
{
    return spirv_image_operands(instruction) & SpvImageOperandsLodMask
               ? spirv_word(instruction, spirv_image_operands_index(instruction) + 1)
               : 0;
}

#endif
