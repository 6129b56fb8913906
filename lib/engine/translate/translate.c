/* Runs the steps from Clang's IR to SPIR-V in order. */
#include "translate/translate.h"

#include "cxx/translator.h"
#include "lower/lower.h"
#include "translate/completion.h"

#include <stdlib.h>
#include <string.h>

/* The translator aborts when a program needs more than it may use. So it may use all that a program
 * can ask for, and the completion holds the result against the device. It gets no extension that
 * it would use unasked, and not SPIR-V 1.4, to which it would move for any signed addition. */
enum {
    TRANSLATOR_VERSION = 0x10300
};
static const char *const translator_extensions[] = {
    "SPV_EXT_shader_atomic_float16_add",
    "SPV_EXT_shader_atomic_float_add",
    "SPV_EXT_shader_atomic_float_min_max",
    "SPV_INTEL_bfloat16_conversion",
    "SPV_INTEL_device_side_avc_motion_estimation",
    "SPV_INTEL_inline_assembly",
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

/* It could use this one for blocks too, so only a program that has function pointers gets it. */
static bool translator_may_use_pointers(const char *extension)
{
    return translator_may_use(extension) || strcmp(extension, "SPV_INTEL_function_pointers") == 0;
}

void translate_own_process(void)
{
    translator_skip_verification();
}

static ocfe_status run_steps(completion *self)
{
    self->ids = calloc(self->edit.module.bound, sizeof *self->ids);
    if (!self->ids || !spirv_graph_read(&self->graph, &self->edit.module))
        return OCFE_ERROR_MEMORY;
    survey_module(self);
    begin_debug_information(self);
    write_globals(self);
    write_functions(self);
    end_debug_information(self);
    write_annotations(self);
    write_preamble(self);
    write_entry_points(self);
    if (self->kernels.failed)
        return OCFE_ERROR_MEMORY;
    return self->is_refused ? OCFE_ERROR_SOURCE : OCFE_OK;
}

static ocfe_status complete_module(const buffer *translated, const symbol_table *symbols,
                                   const lowering_target *target, buffer *spirv, buffer *error)
{
    completion self = {.symbols = symbols, .target = target, .version = 100};
    ocfe_status status = spirv_edit_begin(&self.edit, translated, error);
    if (status == OCFE_OK)
        status = run_steps(&self);
    spirv_edit_end_anew(&self.edit, self.version, spirv);
    spirv_graph_free(&self.graph);
    free(self.ids);
    buffer_free(&self.kernels);
    if (status == OCFE_ERROR_MODULE)
        return OCFE_ERROR_INTERNAL;
    return spirv->failed ? OCFE_ERROR_MEMORY : status;
}

ocfe_status translate_module(LLVMModuleRef module, const lowering_target *target, buffer *spirv,
                             buffer *error)
{
    symbol_table symbols = {0};
    buffer translated = {0};
    ocfe_status status = lower_module(module, target, &symbols);
    const translator_config config = {TRANSLATOR_VERSION, symbols.has_function_pointers
                                                              ? translator_may_use_pointers
                                                              : translator_may_use};
    if (status == OCFE_OK && !translator_write(module, &config, &translated, error))
        status = OCFE_ERROR_INTERNAL;
    if (status == OCFE_OK)
        status = translated.failed ? OCFE_ERROR_MEMORY
                                   : complete_module(&translated, &symbols, target, spirv, error);
    buffer_free(&translated);
    symbols_free(&symbols);
    return status;
}
