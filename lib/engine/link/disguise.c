#include "link/disguise.h"

#include "spirv/writer.h"

#include <spirv/unified1/OpenCLDebugInfo100.h>

static bool is_avc_type(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpTypeVmeImageINTEL) ||
           (instruction && spirv_op(instruction) >= SpvOpTypeAvcImePayloadINTEL &&
            spirv_op(instruction) <= SpvOpTypeAvcSicResultINTEL);
}

/* SPIRV-Tools, still in 2026, does not know the types of AVC motion estimation for types. */
static bool disguise_avc(buffer *out, const uint32_t *instruction)
{
    if (!is_avc_type(instruction))
        return false;
    SPIRV_WRITE(out, SpvOpTypeStruct, instruction[1]);
    return true;
}

/* SPIRV-Tools 2023.1 allows a function type only in an OpFunction, and misreads OpAsmTargetINTEL.
 * So inline assembly and function pointers become undefined values. */
static bool disguise_callee(buffer *out, const spirv_module *module, const uint32_t *instruction)
{
    const uint32_t *pointee = NULL;
    switch (spirv_op(instruction)) {
    case SpvOpAsmTargetINTEL:
    case SpvOpAsmINTEL:
        return true;
    case SpvOpName:
    case SpvOpDecorate:
        return spirv_is(spirv_definition(module, instruction[1]), SpvOpAsmINTEL);
    case SpvOpTypePointer:
        pointee = spirv_definition(module, instruction[3]);
        if (!spirv_is(pointee, SpvOpTypeFunction))
            return false;
        SPIRV_WRITE(out, SpvOpTypePointer, instruction[1], instruction[2], pointee[2]);
        return true;
    case SpvOpConstantFunctionPointerINTEL:
    case SpvOpFunctionPointerCallINTEL:
    case SpvOpAsmCallINTEL:
        if (!spirv_is(spirv_definition(module, instruction[1]), SpvOpTypeVoid))
            SPIRV_WRITE(out, SpvOpUndef, instruction[1], instruction[2]);
        return true;
    default:
        return false;
    }
}

/* SPIRV-Tools before 2023.6 lets a debug type point to or qualify only a basic one. An array may
 * hold any. */
static bool disguise_debug_type(buffer *out, const spirv_module *module,
                                const uint32_t *instruction)
{
    if (!spirv_is(instruction, SpvOpExtInst) || !spirv_is_debug_information(module, instruction) ||
        (instruction[4] != OpenCLDebugInfo100DebugTypePointer &&
         instruction[4] != OpenCLDebugInfo100DebugTypeQualifier))
        return false;
    SPIRV_WRITE(out, SpvOpExtInst, instruction[1], instruction[2], instruction[3],
                OpenCLDebugInfo100DebugTypeArray, spirv_word(instruction, 5));
    return true;
}

bool write_disguised(buffer *out, const spirv_module *module, const uint32_t *instruction)
{
    return disguise_avc(out, instruction) || disguise_callee(out, module, instruction) ||
           disguise_debug_type(out, module, instruction);
}
