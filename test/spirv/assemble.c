/* SPIRV-Tools' assembler. */
#include "assemble.h"

#include <err.h>
#include <string.h>

/* In C, SPIRV-Tools 2023.1 defines this constant in every file that includes its header. */
#define kDefaultMaxIdBound assembler_max_id_bound
#include <spirv-tools/libspirv.h>

buffer assemble(unsigned minor, const char *text)
{
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    if (spvTextToBinary(context, text, strlen(text), &binary, &diagnostic) != SPV_SUCCESS)
        errx(1, "%s, at: %.60s", diagnostic->error, text + diagnostic->position.index);
    binary->code[1] = 1U << 16 | minor << 8;
    buffer module = {0};
    buffer_append(&module, binary->code, binary->wordCount * sizeof *binary->code);
    spvBinaryDestroy(binary);
    spvContextDestroy(context);
    return module;
}
