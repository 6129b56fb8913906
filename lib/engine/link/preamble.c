/* Merges what the inputs in use declare: capabilities, extensions, memory model and source. */
#include "link/linker.h"

#include "spirv/images.h"

#include <string.h>

/* Whether the output has the type `op` with `width` as its word `at`. */
static bool has_type(const linker *self, SpvOp op, uint32_t at, uint32_t width)
{
    const buffer *globals = &self->sections[SPIRV_GLOBALS];
    if (!globals->size)
        return false;
    const uint32_t *begin = BUFFER_ITEMS(globals, const uint32_t);
    SPIRV_EACH_BETWEEN (type, begin, begin + BUFFER_COUNT(globals, uint32_t)) {
        if (spirv_is(type, op) && type[at] == width)
            return true;
    }
    return false;
}

static bool writes_to_mip_level(const linker *self)
{
    const buffer *code = &self->sections[SPIRV_FUNCTIONS];
    if (!code->size)
        return false;
    const uint32_t *begin = BUFFER_ITEMS(code, const uint32_t);
    SPIRV_EACH_BETWEEN (instruction, begin, begin + BUFFER_COUNT(code, uint32_t)) {
        if (spirv_is(instruction, SpvOpImageWrite) && spirv_image_level(instruction))
            return true;
    }
    return false;
}

/* What was dropped must not keep a device without fp64, say, from taking the rest. */
static bool is_needed(const linker *self, uint32_t capability)
{
    switch (capability) {
    case SpvCapabilityLinkage:
        return false; /* see link_write_preamble */
    case SpvCapabilityFloat64:
        return has_type(self, SpvOpTypeFloat, 2, 64);
    case SpvCapabilityFloat16:
    case SpvCapabilityFloat16Buffer:
        return has_type(self, SpvOpTypeFloat, 2, 16);
    case SpvCapabilityInt64:
        return has_type(self, SpvOpTypeInt, 2, 64);
    case SpvCapabilityImageMipmap:
        return writes_to_mip_level(self); /* some producers declare it for reads too */
    default:
        return true;
    }
}

/* Only linkage decorations use this one, and an executable has none of that kind left. */
static bool is_spent(const linker *self, const uint32_t *extension)
{
    return !self->keep_linkage && strcmp(spirv_string(extension, 1), LINK_ONCE_EXTENSION) == 0;
}

static void copy_once(linker *self, link_unit *unit, const uint32_t *instruction,
                      spirv_section section)
{
    link_drop_repeat(self, section, link_copy(self, unit, instruction, section, 0));
}

static void merge_declarations(linker *self, link_unit *unit)
{
    SPIRV_EACH_GLOBAL (instruction, &unit->module) {
        if (spirv_is(instruction, SpvOpCapability) && is_needed(self, instruction[1]))
            copy_once(self, unit, instruction, SPIRV_CAPABILITIES);
        else if (spirv_is(instruction, SpvOpExtension) && !is_spent(self, instruction))
            copy_once(self, unit, instruction, SPIRV_EXTENSIONS);
        else if (spirv_is(instruction, SpvOpMemoryModel))
            return;
    }
}

/* Consumers take a module to have one language version, so it gets the highest. */
static void write_source(linker *self)
{
    const uint32_t *newest = NULL;
    for (size_t i = 0; i < self->unit_count; i++) {
        link_unit *unit = &self->units[i];
        if (unit->is_archive)
            continue;
        SPIRV_EACH_GLOBAL (instruction, &unit->module) {
            if (spirv_is(instruction, SpvOpSource) && (!newest || instruction[2] > newest[2]))
                newest = instruction;
            else if (spirv_is(instruction, SpvOpSourceExtension))
                copy_once(self, unit, instruction, SPIRV_SOURCES);
            else if (spirv_is(instruction, SpvOpModuleProcessed))
                copy_once(self, unit, instruction, SPIRV_PROCESSES);
        }
    }
    if (newest)
        SPIRV_WRITE(&self->sections[SPIRV_SOURCES], SpvOpSource, newest[1], newest[2]);
}

void link_write_preamble(linker *self)
{
    for (size_t i = 0; i < self->unit_count; i++) {
        if (self->units[i].is_used)
            merge_declarations(self, &self->units[i]);
    }
    /* Only this capability allows a module with no kernel. */
    if (self->has_linkage || !self->sections[SPIRV_ENTRY_POINTS].size)
        SPIRV_WRITE(&self->sections[SPIRV_CAPABILITIES], SpvOpCapability, SpvCapabilityLinkage);
    SPIRV_WRITE(&self->sections[SPIRV_MEMORY_MODEL], SpvOpMemoryModel,
                self->units[0].module.address_bits == 32 ? SpvAddressingModelPhysical32
                                                         : SpvAddressingModelPhysical64,
                SpvMemoryModelOpenCL);
    write_source(self);
}
