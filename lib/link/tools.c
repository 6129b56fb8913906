/* Thin calls to SPIRV-Tools' C API. */
#include "link/tools.h"

#include "spirv/reader.h"

#include <spirv-tools/libspirv.h>

/* The OpenCL environments of SPIRV-Tools stop at SPIR-V 1.2 and know no extension's capabilities,
 * so the universal rules apply, and what a device allows is checked apart from them. */
static spv_context create_context(void)
{
    return spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
}

static bool conclude(spv_context context, spv_result_t result, spv_diagnostic diagnostic,
                     buffer *error)
{
    if (result != SPV_SUCCESS) {
        buffer_append_text(error, diagnostic ? diagnostic->error : "the module is malformed");
        while (error->size && error->data[error->size - 1] == '\n')
            buffer_truncate(error, error->size - 1);
    }
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return result == SPV_SUCCESS;
}

bool spirv_validate(const void *data, size_t bytes, buffer *error)
{
    spv_context context = create_context();
    /* OpenCL limits the size of a kernel's arguments, not their number. */
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetUniversalLimit(options, spv_validator_limit_max_function_args,
                                         SPIRV_MAX_INSTRUCTION_WORDS);
    spv_const_binary_t binary = {data, bytes / sizeof(uint32_t)};
    spv_diagnostic diagnostic = NULL;
    const spv_result_t result = spvValidateWithOptions(context, options, &binary, &diagnostic);
    spvValidatorOptionsDestroy(options);
    return conclude(context, result, diagnostic, error);
}

bool spirv_disassemble(const void *data, size_t bytes, buffer *text, buffer *error)
{
    spv_context context = create_context();
    spv_text assembly = NULL;
    spv_diagnostic diagnostic = NULL;
    const spv_result_t result =
        spvBinaryToText(context, data, bytes / sizeof(uint32_t),
                        SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                        &assembly, &diagnostic);
    if (result == SPV_SUCCESS)
        buffer_append(text, assembly->str, assembly->length);
    spvTextDestroy(assembly);
    return conclude(context, result, diagnostic, error);
}
