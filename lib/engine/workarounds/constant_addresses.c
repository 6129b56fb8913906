/* rusticl 25.0 aborts the application on an initialiser that holds an address, as that of
 * `constant char *constant names[] = {"a", "b"}` does (test/lowering/workarounds.c). Nothing can
 * write to constant memory later, so the build fails instead. */
#include "workarounds/pass.h"

/* Of a global: it is a variable, or a constant that is made from the address of one. */
enum {
    HOLDS_ADDRESS = 1
};

static uint32_t initialiser_of(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpVariable) ? spirv_word(instruction, 4) : 0;
}

bool has_initialisers(const spirv_module *outline, device_driver driver)
{
    (void)driver;
    SPIRV_EACH (instruction, outline) {
        if (spirv_is(instruction, SpvOpFunction))
            break;
        if (initialiser_of(instruction))
            return true;
    }
    return false;
}

void refuse_constant_addresses(pass *self)
{
    const spirv_module *module = &self->edit.module;
    SPIRV_EACH_GLOBAL (variable, module) {
        if (spirv_is(variable, SpvOpVariable))
            self->graph.facts[variable[2]] = HOLDS_ADDRESS;
    }
    spirv_graph_spread_up(&self->graph, HOLDS_ADDRESS);
    SPIRV_EACH_GLOBAL (variable, module) {
        const uint32_t initialiser = initialiser_of(variable);
        if (!spirv_definition(module, initialiser) || !self->graph.facts[initialiser])
            continue;
        const char *name = spirv_name(&self->edit.notes, variable[2]);
        buffer_printf(self->errors,
                      "the initialiser of '%s' holds an address, which rusticl cannot load; "
                      "store an index instead\n",
                      name ? name : "(unnamed)");
    }
}
