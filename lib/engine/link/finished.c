/* Tells ocfe's executables from what is still to be linked. Every object and library that has a
 * kernel exports it, whether ocfe or the translator wrote it, and only those two describe a
 * kernel's arguments in strings. */
#include "link/checksum.h"
#include "link/link.h"
#include "spirv/reader.h"
#include "support/text.h"

static bool exports_function(const spirv_module *module, const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpDecorate) &&
           instruction[2] == SpvDecorationLinkageAttributes &&
           spirv_is(spirv_definition(module, instruction[1]), SpvOpFunction) &&
           spirv_word(instruction, spirv_after_string(instruction, 3)) != SpvLinkageTypeImport &&
           !starts_with(spirv_string(instruction, 3), LINK_INTRINSIC_PREFIX);
}

static bool is_executable(const spirv_module *module)
{
    bool describes_arguments = false;
    SPIRV_EACH_GLOBAL (instruction, module) {
        if (checksum_is_instruction(instruction) || exports_function(module, instruction))
            return false;
        describes_arguments |= spirv_is(instruction, SpvOpString) &&
                               starts_with(spirv_string(instruction, 2), "kernel_arg_type_qual.");
    }
    return describes_arguments;
}

bool link_is_finished(const ocfe_binary *input)
{
    if (checksum_is_intact(input))
        return false;
    spirv_module module;
    /* ocfe writes the host's byte order. */
    const bool is_finished = spirv_read(&module, input->data, input->bytes, NULL) == OCFE_OK &&
                             !module.copy && is_executable(&module);
    spirv_free(&module);
    return is_finished;
}
