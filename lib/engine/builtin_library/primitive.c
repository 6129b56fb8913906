/* OpenCL C has no local variable outside a kernel, and older translators have no clock. */
#include "builtin_library/primitive.h"

#include "builtin_library/library.h"
#include "spirv/writer.h"
#include "support/text.h"

#include <string.h>

enum {
    ID_FUNCTION = 1,
    ID_FUNCTION_TYPE,
    ID_RESULT_TYPE,
    ID_LABEL,
    ID_RESULT,
    ID_UINT,
    ID_UCHAR,
    ID_UINT4,
    ID_CONSTANT,
    ID_ARRAY,
    ID_ARRAY_POINTER,
    ID_VARIABLE,
    ID_BOUND
};

/* `extension` may be NULL. */
static void write_preamble(buffer *out, const char *symbol, const library_target *target,
                           SpvCapability capability, const char *extension)
{
    spirv_write_header(out, 100, 0, ID_BOUND);
    SPIRV_WRITE(out, SpvOpCapability, SpvCapabilityAddresses);
    SPIRV_WRITE(out, SpvOpCapability, SpvCapabilityLinkage);
    SPIRV_WRITE(out, SpvOpCapability, SpvCapabilityKernel);
    SPIRV_WRITE(out, SpvOpCapability, capability);
    if (extension) {
        const size_t start = spirv_begin(out, SpvOpExtension);
        spirv_write_string(out, extension);
        spirv_end(out, start);
    }
    const bool is_wide = device_traits_of(target->device)->address_bits == 64;
    SPIRV_WRITE(out, SpvOpMemoryModel,
                is_wide ? SpvAddressingModelPhysical64 : SpvAddressingModelPhysical32,
                SpvMemoryModelOpenCL);
    spirv_write_linkage(out, ID_FUNCTION, symbol, SpvLinkageTypeExport);
}

/* A function that returns the result of one instruction. */
static void write_function(buffer *out, SpvOp op, uint32_t operand)
{
    SPIRV_WRITE(out, SpvOpTypeFunction, ID_FUNCTION_TYPE, ID_RESULT_TYPE);
    SPIRV_WRITE(out, SpvOpFunction, ID_RESULT_TYPE, ID_FUNCTION, SpvFunctionControlInlineMask,
                ID_FUNCTION_TYPE);
    SPIRV_WRITE(out, SpvOpLabel, ID_LABEL);
    SPIRV_WRITE(out, op, ID_RESULT_TYPE, ID_RESULT, operand);
    SPIRV_WRITE(out, SpvOpReturnValue, ID_RESULT);
    spirv_end(out, spirv_begin(out, SpvOpFunctionEnd));
}

static void write_scratch(buffer *out, const library_target *target)
{
    const uint32_t element_bytes = 4 * sizeof(uint32_t);
    write_preamble(out, SCRATCH_SYMBOL, target, SpvCapabilityInt8, NULL);
    /* The linker makes one variable of the copies that have this decoration. */
    SPIRV_WRITE(out, SpvOpDecorate, ID_VARIABLE, SpvDecorationAliased);
    SPIRV_WRITE(out, SpvOpDecorate, ID_VARIABLE, SpvDecorationAlignment, element_bytes);
    SPIRV_WRITE(out, SpvOpTypeInt, ID_UINT, 32, 0);
    SPIRV_WRITE(out, SpvOpTypeInt, ID_UCHAR, 8, 0);
    SPIRV_WRITE(out, SpvOpTypeVector, ID_UINT4, ID_UINT, 4);
    SPIRV_WRITE(out, SpvOpConstant, ID_UINT, ID_CONSTANT, SCRATCH_BYTES / element_bytes);
    SPIRV_WRITE(out, SpvOpTypeArray, ID_ARRAY, ID_UINT4, ID_CONSTANT);
    SPIRV_WRITE(out, SpvOpTypePointer, ID_ARRAY_POINTER, SpvStorageClassWorkgroup, ID_ARRAY);
    SPIRV_WRITE(out, SpvOpTypePointer, ID_RESULT_TYPE, SpvStorageClassWorkgroup, ID_UCHAR);
    SPIRV_WRITE(out, SpvOpVariable, ID_ARRAY_POINTER, ID_VARIABLE, SpvStorageClassWorkgroup);
    write_function(out, SpvOpBitcast, ID_VARIABLE);
}

static void write_clock(buffer *out, const char *symbol, const library_target *target)
{
    const uint32_t scope = (uint32_t)(symbol[strlen(CLOCK_SYMBOL)] - '0');
    write_preamble(out, symbol, target, SpvCapabilityShaderClockKHR, "SPV_KHR_shader_clock");
    SPIRV_WRITE(out, SpvOpTypeInt, ID_UINT, 32, 0);
    SPIRV_WRITE(out, SpvOpTypeVector, ID_RESULT_TYPE, ID_UINT, 2);
    SPIRV_WRITE(out, SpvOpConstant, ID_UINT, ID_CONSTANT, scope);
    write_function(out, SpvOpReadClockKHR, ID_CONSTANT);
}

bool library_write_primitive(const char *symbol, const library_target *target, buffer *spirv)
{
    if (strcmp(symbol, SCRATCH_SYMBOL) == 0)
        write_scratch(spirv, target);
    else if (strlen(symbol) == strlen(CLOCK_SYMBOL) + 1 && starts_with(symbol, CLOCK_SYMBOL))
        write_clock(spirv, symbol, target);
    return spirv->size > 0;
}
