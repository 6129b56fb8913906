/* Takes a module through the rules. */
#include "environment/checker.h"

#include "link/link.h"

#include <string.h>

const char *environment_lacks(const ocfe_device *device, const spirv_module *module,
                              const uint32_t *instruction, bool is_object)
{
    if (spirv_is(instruction, SpvOpCapability))
        return device_lacks_capability(device, instruction[1]);
    if (!spirv_is(instruction, SpvOpExtension))
        return lacks_mip_levels(device, module, instruction);
    const char *name = spirv_string(instruction, 1);
    if (is_object && strcmp(name, LINK_ONCE_EXTENSION) == 0)
        return NULL;
    return device_has_spirv_extension(device, name) ? NULL : name;
}

static void check_module(checker *self)
{
    demand(self, device_has_spirv_version(self->device, self->module.version),
           "the device does not take this version of SPIR-V");
    SPIRV_EACH (instruction, &self->module) {
        demand_support(
            self, "the module",
            environment_lacks(self->device, &self->module, instruction, self->is_object));
        check_declaration(self, instruction);
        check_synchronization(self, instruction);
        check_group_instruction(self, instruction);
        check_image_instruction(self, instruction);
    }
    check_kernels(self);
}

ocfe_status environment_check(const void *data, size_t bytes, const ocfe_device *device,
                              bool is_object, buffer *error)
{
    checker self = {.device = device, .is_object = is_object, .error = error};
    self.status = spirv_read(&self.module, data, bytes, error);
    if (self.status == OCFE_OK)
        self.status = spirv_notes_read(&self.notes, &self.module, error);
    if (self.status == OCFE_OK)
        check_module(&self);
    spirv_notes_free(&self.notes);
    spirv_free(&self.module);
    return self.status;
}
