/* Chooses the lowest SPIR-V version that serves, and holds the needs against the device. */
#include "translate/completion.h"

#include "device/device.h"
#include "link/link.h"

#include <string.h>

static uint32_t version_of_capability(uint32_t capability)
{
    if (capability >= SpvCapabilityGroupNonUniform &&
        capability <= SpvCapabilityGroupNonUniformQuad)
        return 130;
    if (capability >= SpvCapabilitySubgroupDispatch && capability <= SpvCapabilityPipeStorage)
        return 110;
    return 100;
}

static void check_capabilities(completion *self)
{
    if (self->has_linkage || !self->kernels.size)
        need_capability(self, SpvCapabilityLinkage);
    const char *reported = NULL;
    const buffer *declared = SECTION(self, CAPABILITIES);
    for (size_t i = 0; i < BUFFER_COUNT(declared, capability_words); i++) {
        const uint32_t capability = BUFFER_ITEMS(declared, capability_words)[i].capability;
        const char *lacked = device_lacks_capability(self->target->device, capability);
        if (lacked && lacked != reported)
            refuse_module(self, "the program needs %s, which the device lacks", lacked);
        reported = lacked ? lacked : reported;
        need_version(self, version_of_capability(capability));
    }
}

static void settle_version(completion *self)
{
    const lowering_target *target = self->target;
    if (self->has_wrap_decorations && !device_has_spirv_extension(target->device, WRAP_EXTENSION))
        need_version(self, WRAP_VERSION);
    const uint32_t least = self->version;
    const uint32_t cap = target->max_spirv_version;
    self->version = target_spirv_version(target, least);
    if (self->version)
        return;
    if (cap && cap < least)
        refuse_module(self, "the program needs SPIR-V %u.%u, but the version is limited to %u.%u",
                      least / 100, least / 10 % 10, cap / 100, cap / 10 % 10);
    else
        refuse_module(self, "the program needs SPIR-V %u.%u or later, which the device lacks%s",
                      least / 100, least / 10 % 10, cap ? " within the limit on the version" : "");
}

static bool keeps_extension(completion *self, const char *name)
{
    if (strcmp(name, WRAP_EXTENSION) == 0)
        return self->has_wrap_decorations && self->version < WRAP_VERSION;
    if (has_extension(self, name))
        return false;
    /* Only ocfe's linker sees this one, so the device need not have it. */
    if (strcmp(name, LINK_ONCE_EXTENSION) == 0)
        return true;
    if (!self->is_refused && !device_has_spirv_extension(self->target->device, name))
        refuse_module(self, "the program needs %s, which the device lacks", name);
    return true;
}

void write_preamble(completion *self)
{
    check_capabilities(self);
    settle_version(self);
    SPIRV_EACH_GLOBAL (instruction, &self->edit.module) {
        const SpvOp op = spirv_op(instruction);
        if ((op == SpvOpExtension && keeps_extension(self, spirv_string(instruction, 1))) ||
            (op == SpvOpExtInstImport && instruction[1] == self->opencl_set) ||
            op == SpvOpMemoryModel)
            spirv_write_copy(&self->edit.added[spirv_section_of(instruction)], instruction);
        if (op == SpvOpMemoryModel)
            break;
    }
}
