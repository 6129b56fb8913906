/* Thin calls to SPIRV-Tools' C API. */
#include "link/tools.h"

#include "link/disguise.h"
#include "spirv/images.h"
#include "spirv/writer.h"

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

static bool run_validator(const void *data, size_t bytes, buffer *error)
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

static void write_without_level(buffer *out, const uint32_t *access)
{
    const uint32_t mask_at = spirv_image_operands_index(access);
    const size_t start = spirv_begin(out, spirv_op(access));
    for (uint32_t at = 1; at < spirv_length(access); at++) {
        if (at == mask_at)
            spirv_write_word(out, access[at] & ~(uint32_t)SpvImageOperandsLodMask);
        else if (at != mask_at + 1)
            spirv_write_word(out, access[at]);
    }
    spirv_end(out, start);
}

static bool has_level_without_sampler(const spirv_module *module, const uint32_t *instruction)
{
    return !spirv_is(instruction, SpvOpImageSampleExplicitLod) &&
           spirv_is(spirv_type_of(module, spirv_image_level(instruction)), SpvOpTypeInt);
}

/* The validator refuses two things that OpenCL's extensions allow, so it is shown a copy without
 * them: a mip level in OpImageRead or OpImageWrite (still in 2026), and the kernel clock, which
 * 2023.1 takes for the mark of a shader. test/environment has both. */
static void write_for_validator(buffer *out, const spirv_module *module)
{
    bool has_clock = false;
    buffer_append(out, module->words, SPIRV_HEADER_WORDS * sizeof(uint32_t));
    SPIRV_EACH (instruction, module) {
        if (spirv_is(instruction, SpvOpCapability) && instruction[1] == SpvCapabilityShaderClockKHR)
            has_clock = true;
        else if (has_clock && spirv_is(instruction, SpvOpReadClockKHR))
            SPIRV_WRITE(out, SpvOpUndef, instruction[1], instruction[2]);
        else if (has_level_without_sampler(module, instruction))
            write_without_level(out, instruction);
        else if (!write_disguised(out, module, instruction))
            spirv_write_copy(out, instruction);
    }
}

bool spirv_validate(const void *data, size_t bytes, buffer *error)
{
    spirv_module module;
    buffer copy = {0};
    if (spirv_read(&module, data, bytes, NULL) == OCFE_OK)
        write_for_validator(&copy, &module);
    spirv_free(&module);
    const bool is_valid = copy.size && !copy.failed ? run_validator(copy.data, copy.size, error)
                                                    : run_validator(data, bytes, error);
    buffer_free(&copy);
    return is_valid;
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
