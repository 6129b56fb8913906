/* Chooses the lowest SPIR-V version that serves, holds the module's needs against the device, and
 * joins the sections. */
#include "translate/editor.h"

#include "device/device.h"
#include "link/link.h"

#include <string.h>

#define IMAGE_BLOCK_EXTENSION "SPV_INTEL_subgroups"

static uint32_t version_of_capability(uint32_t capability)
{
    if (capability >= SpvCapabilityGroupNonUniform &&
        capability <= SpvCapabilityGroupNonUniformQuad)
        return 130;
    if (capability >= SpvCapabilitySubgroupDispatch && capability <= SpvCapabilityPipeStorage)
        return 110;
    return 100;
}

static void check_capabilities(editor *self)
{
    if (self->has_linkage || !self->kernels.size)
        need_capability(self, SpvCapabilityLinkage);
    const char *reported = NULL;
    for (size_t i = 0; i < BUFFER_COUNT(&self->capabilities, uint32_t); i++) {
        const uint32_t capability = BUFFER_ITEMS(&self->capabilities, uint32_t)[i];
        const char *lacked = device_lacks_capability(self->target->device, capability);
        if (lacked && lacked != reported)
            refuse_module(self, "the program needs %s, which the device lacks", lacked);
        reported = lacked ? lacked : reported;
        need_version(self, version_of_capability(capability));
    }
}

static void settle_version(editor *self)
{
    const backend_target *target = self->target;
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

static bool keeps_extension(editor *self, const char *name)
{
    if (strcmp(name, WRAP_EXTENSION) == 0)
        return self->has_wrap_decorations && self->version < WRAP_VERSION;
    if (self->has_image_blocks && strcmp(name, IMAGE_BLOCK_EXTENSION) == 0)
        return false; /* it has been written */
    /* Only ocfe's linker sees this one, so the device need not have it. */
    if (strcmp(name, LINK_ONCE_EXTENSION) == 0)
        return true;
    if (!self->is_refused && !device_has_spirv_extension(self->target->device, name))
        refuse_module(self, "the program needs %s, which the device lacks", name);
    return true;
}

void write_module(editor *self, buffer *out)
{
    check_capabilities(self);
    settle_version(self);
    spirv_write_header(out, self->version, self->draft.words[2], self->bound);
    for (size_t i = 0; i < BUFFER_COUNT(&self->capabilities, uint32_t); i++)
        SPIRV_WRITE(out, SpvOpCapability, BUFFER_ITEMS(&self->capabilities, uint32_t)[i]);
    if (self->has_image_blocks) {
        const size_t start = spirv_begin(out, SpvOpExtension);
        spirv_write_string(out, IMAGE_BLOCK_EXTENSION);
        spirv_end(out, start);
    }
    SPIRV_EACH_GLOBAL (instruction, &self->draft) {
        const SpvOp op = spirv_op(instruction);
        if ((op == SpvOpExtension && keeps_extension(self, spirv_string(instruction, 1))) ||
            (op == SpvOpExtInstImport && instruction[1] == self->opencl_set) ||
            op == SpvOpMemoryModel)
            spirv_write_copy(out, instruction);
        if (op == SpvOpMemoryModel)
            break;
    }
    write_entry_points(self, out);
    for (section i = 0; i < SECTION_COUNT; i++)
        buffer_append(out, self->sections[i].data, self->sections[i].size);
}
