/* In its own source builds, Intel's CPU runtime 2026.2 has LLVM's fmuladd for `a * b + c`. SPIR-V's
 * `mad` stays an opaque call for much of its optimiser, which costs a kernel that is short of
 * registers about 5% (CLBlast's GEMM, in test/clients/kernel-speed).
 *
 * Its reader, SPIRV-LLVM-Translator, turns an export named spirv.llvm_X back into the intrinsic X.
 * So each `mad` becomes a call of such a function, whose body is that `mad` for any other reader.
 */
#include "workarounds/pass.h"

#include <spirv/unified1/OpenCL.std.h>
#include <stdio.h>
#include <string.h>

enum {
    REGISTER_BITS = 512,
    MAD_WORDS = 8
};

static bool looks_like_mad(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpExtInst) && spirv_length(instruction) == MAD_WORDS &&
           instruction[4] == OpenCLstd_Mad;
}

bool may_have_mad(const spirv_module *outline, device_driver driver)
{
    (void)driver;
    SPIRV_EACH (instruction, outline) {
        if (looks_like_mad(instruction))
            return true;
    }
    return false;
}

typedef struct float_type {
    uint32_t bits; /* 0 for any other type */
    uint32_t lanes;
} float_type;

static float_type float_type_of(const spirv_module *module, uint32_t id)
{
    const uint32_t *type = spirv_definition(module, id);
    const bool is_vector = spirv_is(type, SpvOpTypeVector);
    const uint32_t *scalar = is_vector ? spirv_definition(module, type[2]) : type;
    return (float_type){spirv_is(scalar, SpvOpTypeFloat) ? scalar[2] : 0, is_vector ? type[3] : 1};
}

/* Vectors that fill a register gain nothing, and clpeak's double16 loses a quarter. Halves are
 * computed as floats. */
static bool gains(float_type type)
{
    return type.bits && type.lanes * (type.bits == 64 ? 64 : 32) < REGISTER_BITS;
}

static uint32_t write_fmuladd(spirv_editor *edit, const uint32_t *mad)
{
    const uint32_t type = mad[1];
    const float_type shape = float_type_of(&edit->module, type);
    char symbol[64];
    if (shape.lanes > 1)
        (void)snprintf(symbol, sizeof symbol, "spirv.llvm_fmuladd_v%uf%u", shape.lanes, shape.bits);
    else
        (void)snprintf(symbol, sizeof symbol, "spirv.llvm_fmuladd_f%u", shape.bits);
    const uint32_t function = spirv_edit_new_id(edit);
    spirv_write_linkage(&edit->added[SPIRV_DECORATIONS], function, symbol, SpvLinkageTypeExport);

    buffer *out = &edit->added[SPIRV_FUNCTIONS];
    SPIRV_WRITE(out, SpvOpFunction, type, function, SpvFunctionControlInlineMask,
                spirv_edit_type(edit, SpvOpTypeFunction, (uint32_t[]){type, type, type, type}, 4));
    uint32_t operands[3];
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        operands[i] = spirv_edit_new_id(edit);
        SPIRV_WRITE(out, SpvOpFunctionParameter, type, operands[i]);
    }
    SPIRV_WRITE(out, SpvOpLabel, spirv_edit_new_id(edit));
    const uint32_t result = spirv_edit_new_id(edit);
    SPIRV_WRITE(out, SpvOpExtInst, type, result, mad[3], OpenCLstd_Mad, operands[0], operands[1],
                operands[2]);
    SPIRV_WRITE(out, SpvOpReturnValue, result);
    spirv_end(out, spirv_begin(out, SpvOpFunctionEnd));
    return function;
}

static void require_linkage(spirv_editor *edit)
{
    SPIRV_EACH_GLOBAL (instruction, &edit->module) {
        if (spirv_is(instruction, SpvOpCapability) && instruction[1] == SpvCapabilityLinkage)
            return;
    }
    SPIRV_WRITE(&edit->added[SPIRV_CAPABILITIES], SpvOpCapability, SpvCapabilityLinkage);
}

void replace_mad_with_fmuladd(pass *self)
{
    spirv_editor *edit = &self->edit;
    const spirv_module *module = &edit->module;
    spirv_table functions = {0}; /* by the id of their type */
    SPIRV_EACH_BETWEEN (mad, module->functions, module->end) {
        const uint32_t *set = looks_like_mad(mad) ? spirv_definition(module, mad[3]) : NULL;
        if (!set || strcmp(spirv_string(set, 2), "OpenCL.std") != 0 ||
            !gains(float_type_of(module, mad[1])))
            continue;
        uint32_t *function = spirv_table_slot(&functions, &mad[1], sizeof mad[1]);
        if (!*function)
            *function = write_fmuladd(edit, mad);
        SPIRV_WRITE(spirv_edit_replace(edit, mad), SpvOpFunctionCall, mad[1], mad[2], *function,
                    mad[5], mad[6], mad[7]);
    }
    if (edit->added[SPIRV_FUNCTIONS].size)
        require_linkage(edit);
    edit->failed |= functions.failed;
    spirv_table_free(&functions);
}
