/* Capabilities speak for a whole module, so a kernel's needs are read off its instructions. */
#include "reflect/features.h"

#include <ocfe/module.h>
#include <spirv/unified1/OpenCL.std.h>
#include <string.h>

const char *ocfe_feature_name(uint32_t feature)
{
    static const char names[][24] = {"fp16",
                                     "fp64",
                                     "int64",
                                     "int64_atomics",
                                     "images",
                                     "read_write_images",
                                     "3d_image_writes",
                                     "sub_groups",
                                     "work_group_collectives",
                                     "printf",
                                     "pipes",
                                     "device_enqueue",
                                     "generic_address_space",
                                     "program_scope_globals"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (feature == 1U << i)
            return names[i];
    }
    return NULL;
}

static uint32_t when(bool condition, ocfe_feature feature)
{
    return condition ? (uint32_t)feature : 0;
}

static bool between(uint32_t value, uint32_t first, uint32_t last)
{
    return value >= first && value <= last;
}

static uint32_t features_of_image(const uint32_t *type)
{
    const uint32_t access = spirv_word(type, 9);
    return OCFE_FEATURE_IMAGES |
           when(access == SpvAccessQualifierReadWrite, OCFE_FEATURE_READ_WRITE_IMAGES) |
           when(access != SpvAccessQualifierReadOnly && type[3] == SpvDim3D,
                OCFE_FEATURE_3D_IMAGE_WRITES);
}

static uint32_t features_of_variable(const spirv_notes *notes, const uint32_t *variable)
{
    const uint32_t builtin =
        spirv_word(spirv_decoration(notes, variable[2], SpvDecorationBuiltIn), 3);
    return when(between(builtin, SpvBuiltInSubgroupSize, SpvBuiltInSubgroupLocalInvocationId) ||
                    between(builtin, SpvBuiltInSubgroupEqMask, SpvBuiltInSubgroupLtMask),
                OCFE_FEATURE_SUB_GROUPS) |
           when(!builtin && variable[3] == SpvStorageClassCrossWorkgroup,
                OCFE_FEATURE_PROGRAM_SCOPE_GLOBALS);
}

uint32_t features_of_global(const spirv_notes *notes, const uint32_t *instruction)
{
    switch (spirv_op(instruction)) {
    case SpvOpTypeFloat:
        return when(instruction[2] == 16, OCFE_FEATURE_FP16) |
               when(instruction[2] == 64, OCFE_FEATURE_FP64);
    case SpvOpTypeInt:
        return when(instruction[2] == 64, OCFE_FEATURE_INT64);
    case SpvOpTypePointer:
        return when(instruction[2] == SpvStorageClassGeneric, OCFE_FEATURE_GENERIC_ADDRESS_SPACE);
    case SpvOpTypeImage:
        return features_of_image(instruction);
    case SpvOpTypeSampler:
        return OCFE_FEATURE_IMAGES;
    case SpvOpTypePipe:
        return OCFE_FEATURE_PIPES;
    case SpvOpTypeQueue:
    case SpvOpTypeDeviceEvent:
        return OCFE_FEATURE_DEVICE_ENQUEUE;
    case SpvOpVariable:
        return features_of_variable(notes, instruction);
    default:
        return 0;
    }
}

static bool has_scope(const spirv_module *module, uint32_t id, SpvScope scope)
{
    uint64_t value = 0;
    return spirv_integer(module, id, &value) && value == (uint64_t)scope;
}

static bool is_sub_group_only(SpvOp op)
{
    return op == SpvOpGroupNonUniformRotateKHR ||
           between(op, SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap) ||
           between(op, SpvOpSubgroupBallotKHR, SpvOpSubgroupReadInvocationKHR) ||
           between(op, SpvOpSubgroupShuffleINTEL, SpvOpSubgroupImageMediaBlockWriteINTEL);
}

static bool is_atomic_on_64_bits(const spirv_module *module, const uint32_t *instruction)
{
    const uint32_t *pointer =
        spirv_type_of(module, spirv_word(instruction, spirv_result_index(instruction) + 1));
    return spirv_word(spirv_definition(module, spirv_word(pointer, 3)), 2) == 64;
}

uint32_t features_of_statement(const spirv_module *module, const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    if (op == SpvOpExtInst)
        return when(instruction[4] == OpenCLstd_Printf &&
                        strcmp(spirv_string(spirv_definition(module, instruction[3]), 2),
                               "OpenCL.std") == 0,
                    OCFE_FEATURE_PRINTF);
    if (op == SpvOpControlBarrier)
        return when(has_scope(module, instruction[1], SpvScopeSubgroup), OCFE_FEATURE_SUB_GROUPS);
    if (between(op, SpvOpAtomicLoad, SpvOpAtomicXor))
        return when(is_atomic_on_64_bits(module, instruction), OCFE_FEATURE_INT64_ATOMICS);
    if (between(op, SpvOpGroupAll, SpvOpGroupSMax) ||
        between(op, SpvOpGroupIMulKHR, SpvOpGroupLogicalXorKHR))
        return has_scope(module, instruction[3], SpvScopeSubgroup)
                   ? OCFE_FEATURE_SUB_GROUPS
                   : OCFE_FEATURE_WORK_GROUP_COLLECTIVES;
    return when(is_sub_group_only(op), OCFE_FEATURE_SUB_GROUPS) |
           when(between(op, SpvOpEnqueueMarker, SpvOpGetDefaultQueue), OCFE_FEATURE_DEVICE_ENQUEUE);
}
