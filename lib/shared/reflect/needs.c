/* What a module declares that a device must have. */
#include "reflect/reflect.h"
#include "spirv/grammar.h"

static size_t count_globals(const spirv_module *module, SpvOp op)
{
    size_t count = 0;
    SPIRV_EACH_GLOBAL (instruction, module)
        count += spirv_is(instruction, op);
    return count;
}

void reflect_needs(reflector *self)
{
    const spirv_module *module = &self->module;
    ocfe_capability *capabilities =
        reflect_allocate(self, count_globals(module, SpvOpCapability), sizeof *capabilities);
    const char **extensions =
        reflect_allocate(self, count_globals(module, SpvOpExtension), sizeof *extensions);
    if (!capabilities || !extensions)
        return;
    ocfe_needs *needs = &self->out->needs;
    *needs = (ocfe_needs){.spirv_version = module->version,
                          .address_bits = module->address_bits,
                          .capabilities = capabilities,
                          .extensions = extensions};
    SPIRV_EACH_GLOBAL (instruction, module) {
        if (spirv_is(instruction, SpvOpCapability))
            capabilities[needs->capability_count++] =
                (ocfe_capability){instruction[1], spirv_capability_name(instruction[1])};
        else if (spirv_is(instruction, SpvOpExtension))
            extensions[needs->extension_count++] = spirv_string(instruction, 1);
    }
}

const ocfe_needs *ocfe_module_needs(const ocfe_module *module)
{
    static const ocfe_needs nothing;
    return module ? &module->needs : &nothing;
}
