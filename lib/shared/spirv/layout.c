/* One forward pass: a type's parts are declared before it, so nothing recurses. */
#include "spirv/layout.h"

#include <stdlib.h>

enum {
    MAX_SCALAR_BYTES = 16,
    MAX_VECTOR_LANES = 16
};

static uint64_t round_up(uint64_t size, uint32_t alignment)
{
    return alignment ? spirv_add_sizes(size, (alignment - size % alignment) % alignment) : size;
}

static spirv_layout scalar_layout(const uint32_t *type)
{
    const uint32_t bits = type[2];
    uint32_t bytes = 1;
    while (bytes < MAX_SCALAR_BYTES && bytes * 8 < bits)
        bytes *= 2;
    return (spirv_layout){bytes, bytes};
}

static spirv_layout vector_layout(spirv_layout layout, uint32_t lanes)
{
    layout.size = spirv_multiply_sizes(layout.size, lanes == 3 ? 4 : lanes);
    if (layout.size <= (uint64_t)MAX_SCALAR_BYTES * MAX_VECTOR_LANES)
        layout.alignment = (uint32_t)layout.size;
    return layout;
}

static spirv_layout array_layout(const spirv_module *module, spirv_layout layout, uint32_t length)
{
    uint64_t count = 0;
    layout.size =
        spirv_integer(module, length, &count) ? spirv_multiply_sizes(layout.size, count) : 0;
    return layout;
}

static spirv_layout struct_layout(const spirv_module *module, const spirv_layout *layouts,
                                  const uint32_t *type, bool packed)
{
    spirv_layout whole = {.alignment = 1};
    for (uint32_t at = 2; at < spirv_length(type); at++) {
        const spirv_layout member = spirv_layout_of(module, layouts, type[at]);
        const uint32_t alignment = packed ? 1 : member.alignment;
        whole.size = spirv_add_sizes(round_up(whole.size, alignment), member.size);
        if (alignment > whole.alignment)
            whole.alignment = alignment;
    }
    whole.size = round_up(whole.size, whole.alignment);
    return whole;
}

static spirv_layout type_layout(const spirv_module *module, const spirv_notes *notes,
                                const spirv_layout *layouts, const uint32_t *type)
{
    const uint32_t address_bytes = module->address_bits == 32 ? 4 : 8;
    switch (spirv_op(type)) {
    case SpvOpTypeBool:
        return (spirv_layout){.size = 1, .alignment = 1};
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return scalar_layout(type);
    case SpvOpTypeVector:
        return vector_layout(spirv_layout_of(module, layouts, type[2]), type[3]);
    case SpvOpTypeArray:
        return array_layout(module, spirv_layout_of(module, layouts, type[2]), type[3]);
    case SpvOpTypeStruct:
        return struct_layout(module, layouts, type,
                             spirv_decoration(notes, type[1], SpvDecorationCPacked) != NULL);
    case SpvOpTypePointer:
    case SpvOpTypeForwardPointer:
    case SpvOpTypeImage:
    case SpvOpTypeSampler:
    case SpvOpTypePipe:
    case SpvOpTypeQueue:
    case SpvOpTypeEvent:
    case SpvOpTypeDeviceEvent:
    case SpvOpTypeReserveId:
        return (spirv_layout){.size = address_bytes, .alignment = address_bytes};
    default:
        return (spirv_layout){0};
    }
}

spirv_layout *spirv_layouts(const spirv_module *module, const spirv_notes *notes)
{
    spirv_layout *layouts = calloc(module->bound, sizeof *layouts);
    if (!layouts)
        return NULL;
    SPIRV_EACH_GLOBAL (instruction, module) {
        const spirv_layout layout = type_layout(module, notes, layouts, instruction);
        if (layout.alignment && instruction[1] < module->bound)
            layouts[instruction[1]] = layout;
    }
    return layouts;
}
