/* One kernel: its name, its execution modes and the attribute string that they amount to. */
#include "reflect/reflect.h"

#include <string.h>

/* By spirv_hint_type. */
static const char HINT_TYPES[][8] = {"char", "short", "int", "long", "half", "float", "double"};

static void read_sizes(const reflector *self, const uint32_t *mode, uint32_t sizes[3])
{
    for (uint32_t i = 0; i < 3; i++) {
        uint64_t size = spirv_word(mode, 3 + i);
        if (spirv_is(mode, SpvOpExecutionModeId) &&
            !spirv_integer(&self->module, (uint32_t)size, &size))
            size = 0;
        sizes[i] = (uint32_t)size;
    }
}

static const char *name_hint(reflector *self, const char *kernel, uint32_t hint)
{
    const uint32_t type = hint & UINT16_MAX;
    const uint32_t lanes = hint >> SPIRV_HINT_LANES_SHIFT;
    if (type >= COUNT_OF(HINT_TYPES))
        return NULL;
    /* SPIR-V's integers have no sign, so ocfe records it beside the mode. */
    const bool is_unsigned =
        type <= SPIRV_HINT_LONG && reflect_string(self, "kernel_vec_type_hint", kernel);
    buffer name = {0};
    buffer_printf(&name, "%s%s", is_unsigned ? "u" : "", HINT_TYPES[type]);
    if (lanes > 1)
        buffer_printf(&name, "%u", lanes);
    return reflect_keep_text(self, &name);
}

static void read_mode(reflector *self, const uint32_t *mode, ocfe_kernel *kernel)
{
    switch (mode[2]) {
    case SpvExecutionModeLocalSize:
    case SpvExecutionModeLocalSizeId:
        read_sizes(self, mode, kernel->required_work_group_size);
        break;
    case SpvExecutionModeLocalSizeHint:
    case SpvExecutionModeLocalSizeHintId:
        read_sizes(self, mode, kernel->work_group_size_hint);
        break;
    case SpvExecutionModeSubgroupSize:
        kernel->required_sub_group_size = spirv_word(mode, 3);
        break;
    case SpvExecutionModeVecTypeHint:
        if (!kernel->vector_type_hint)
            kernel->vector_type_hint = name_hint(self, kernel->name, spirv_word(mode, 3));
        break;
    default:
        break;
    }
}

static void write_sizes(buffer *text, const char *attribute, const uint32_t sizes[3])
{
    if (sizes[0])
        buffer_printf(text, "%s(%u,%u,%u) ", attribute, sizes[0], sizes[1], sizes[2]);
}

static const char *write_attributes(reflector *self, const ocfe_kernel *kernel)
{
    buffer text = {0};
    write_sizes(&text, "reqd_work_group_size", kernel->required_work_group_size);
    write_sizes(&text, "work_group_size_hint", kernel->work_group_size_hint);
    if (kernel->vector_type_hint)
        buffer_printf(&text, "vec_type_hint(%s) ", kernel->vector_type_hint);
    if (kernel->required_sub_group_size)
        buffer_printf(&text, "intel_reqd_sub_group_size(%u) ", kernel->required_sub_group_size);
    if (text.size)
        buffer_truncate(&text, text.size - 1);
    return reflect_keep_text(self, &text);
}

ocfe_status reflect_kernel(reflector *self, const uint32_t *entry_point)
{
    ocfe_kernel kernel = {.name = spirv_string(entry_point, 3)};
    const uint32_t *function = spirv_definition(&self->module, entry_point[2]);
    if (entry_point[1] != SpvExecutionModelKernel)
        return spirv_refuse(self->error, "'%s' is a shader, not an OpenCL kernel", kernel.name);
    if (!spirv_is(function, SpvOpFunction))
        return spirv_refuse(self->error, "it has no function for the kernel '%s'", kernel.name);
    uint32_t *number = spirv_table_slot(&self->out->kernel_names, kernel.name, strlen(kernel.name));
    if (*number)
        return spirv_refuse(self->error, "it has two kernels named '%s'", kernel.name);
    *number = (uint32_t)BUFFER_COUNT(&self->out->kernels, ocfe_kernel) + 1;

    const ocfe_status status = reflect_arguments(self, function, &kernel);
    if (status != OCFE_OK)
        return status;
    SPIRV_EACH_NOTE (note, &self->notes, entry_point[2]) {
        if (spirv_is(note->instruction, SpvOpExecutionMode) ||
            spirv_is(note->instruction, SpvOpExecutionModeId))
            read_mode(self, note->instruction, &kernel);
    }
    kernel.attributes = write_attributes(self, &kernel);
    reflect_usage(self, function, &kernel);
    BUFFER_PUSH(&self->out->kernels, ocfe_kernel, kernel);
    return OCFE_OK;
}
