/* Runs the steps from Clang's IR to SPIR-V in order. */
#include "translate/translate.h"

#include "cxx/translator.h"
#include "lower/lower.h"
#include "translate/repair.h"

#include <string.h>

/* The translator aborts when a program needs more than it may use. So it may use all that a program
 * can ask for, and the repair holds the result against the device. It gets no extension that it
 * would use unasked, and not SPIR-V 1.4, to which it would move for any signed addition. */
enum {
    TRANSLATOR_VERSION = 0x10300
};
static const char *const translator_extensions[] = {
    "SPV_EXT_shader_atomic_float16_add",
    "SPV_EXT_shader_atomic_float_add",
    "SPV_EXT_shader_atomic_float_min_max",
    "SPV_INTEL_bfloat16_conversion",
    "SPV_INTEL_device_side_avc_motion_estimation",
    "SPV_INTEL_media_block_io",
    "SPV_INTEL_split_barrier",
    "SPV_INTEL_subgroups",
    "SPV_KHR_bit_instructions",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_linkonce_odr",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_shader_clock",
    "SPV_KHR_subgroup_rotate",
    "SPV_KHR_uniform_group_instructions",
};

static bool translator_may_use(const char *extension)
{
    for (size_t i = 0; i < COUNT_OF(translator_extensions); i++)
        if (strcmp(extension, translator_extensions[i]) == 0)
            return true;
    return false;
}

void translate_own_process(void)
{
    translator_skip_verification();
}

ocfe_status translate_module(LLVMModuleRef module, const backend_target *target, buffer *spirv,
                             buffer *error)
{
    static const translator_config config = {TRANSLATOR_VERSION, translator_may_use};
    symbol_table symbols = {0};
    buffer draft = {0};
    ocfe_status status = lower_module(module, target, &symbols);
    if (status == OCFE_OK && !translator_write(module, &config, &draft, error))
        status = OCFE_ERROR_INTERNAL;
    if (status == OCFE_OK)
        status = draft.failed ? OCFE_ERROR_MEMORY
                              : repair_module(&draft, &symbols, target, spirv, error);
    buffer_free(&draft);
    symbols_free(&symbols);
    return status;
}
