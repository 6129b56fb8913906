/* What the module needs of a device, which the steps note as they go. */
#include "translate/completion.h"

#include "device/device.h"

#include <string.h>

void need_capability(completion *self, SpvCapability capability)
{
    buffer *declared = SECTION(self, CAPABILITIES);
    for (size_t i = 0; i < BUFFER_COUNT(declared, capability_words); i++)
        if (BUFFER_ITEMS(declared, capability_words)[i].capability == (uint32_t)capability)
            return;
    SPIRV_WRITE(declared, SpvOpCapability, (uint32_t)capability);
}

bool has_extension(completion *self, const char *name)
{
    const buffer *declared = SECTION(self, EXTENSIONS);
    if (!declared->size || declared->failed)
        return false;
    const uint32_t *first = BUFFER_ITEMS(declared, const uint32_t);
    SPIRV_EACH_BETWEEN (extension, first, first + BUFFER_COUNT(declared, uint32_t)) {
        if (strcmp(spirv_string(extension, 1), name) == 0)
            return true;
    }
    return false;
}

void need_extension(completion *self, const char *name)
{
    if (!has_extension(self, name))
        spirv_write_text(SECTION(self, EXTENSIONS), SpvOpExtension, 0, name);
}

void need_version(completion *self, uint32_t version)
{
    if (version > self->version)
        self->version = version;
}

/* A module for no named device should load on as many as it can, unless the request says how new
 * it may be. */
bool affords_version(const completion *self, uint32_t version)
{
    const lowering_target *target = self->target;
    if (device_is_generic(target->device) && !target->max_spirv_version)
        return version <= self->version;
    return target_spirv_version(target, version) != 0;
}

void refuse_module(completion *self, const char *format, ...)
{
    buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    self->target->refuse(self->target->context, &(ocfe_position){0}, buffer_text(&message));
    self->is_refused = true;
    buffer_free(&message);
}

/* The translator declares only Float16Buffer, which allows no more than pointers to half. */
void note_half_result(completion *self, const uint32_t *instruction)
{
    if (self->has_half && spirv_result_index(instruction) == 2 && self->ids[instruction[1]].is_half)
        need_capability(self, SpvCapabilityFloat16);
}
