/* Runs the passes over what the kernels and exports reach, and drops the rest. */
#include "device/device.h"
#include "lower/debug_marks.h"
#include "lower/lowering.h"

static void lower_function(lowering *self, LLVMValueRef function)
{
    const size_t refusals = self->refusals;
    mark_variables(self, function);
    order_blocks(self, function);
    if (self->target->options->cxx_version)
        lower_captures(self, function);
    promote_variables(self, function);
    fold_instructions(function);
    lower_control_flow(self, function);
    lower_function_addresses(self, function);
    lower_instructions(self, function);
    lower_odd_integers(self, function);
    remove_dead_instructions(function);
    if (self->refusals == refusals)
        check_function(self, function);
}

static void reach_roots(lowering *self)
{
    const bool exports = self->target->is_object;
    EACH_FUNCTION (function, self->module) {
        const bool is_entry = is_kernel(function) && !is_block_kernel(function);
        if (!LLVMIsDeclaration(function) && (is_entry || (exports && !is_internal(function))))
            reach_function(self, function);
    }
}

/* Variables in global memory count towards the program's size, used or not. */
static void check_root_variables(lowering *self)
{
    EACH_VARIABLE (variable, self->module) {
        const bool is_shared = !LLVMIsDeclaration(variable) && !is_internal(variable) &&
                               (self->target->is_object || space_of(variable) == SPACE_GLOBAL);
        if (is_shared || is_debuggers_constant(self, variable))
            check_variable(self, variable);
    }
}

static void lower_reached(lowering *self)
{
    for (size_t i = 0; i < BUFFER_COUNT(&self->reached, reached_function); i++) {
        const size_t first_call = BUFFER_COUNT(&self->calls, LLVMValueRef);
        lower_function(self, BUFFER_ITEMS(&self->reached, reached_function)[i].function);
        reached_function *lowered = BUFFER_ITEMS(&self->reached, reached_function) + i;
        lowered->first_call = first_call;
        lowered->end_call = BUFFER_COUNT(&self->calls, LLVMValueRef);
    }
}

static bool is_out_of_memory(const lowering *self)
{
    return self->is_out_of_memory || self->reached.failed || self->calls.failed ||
           self->stand_ins.failed || self->stand_in_numbers.failed ||
           self->symbols->symbols.failed || self->symbols->text.failed ||
           self->symbols->tables.failed;
}

static ocfe_status run_passes(lowering *self)
{
    lower_null_pointers(self);
    mark_globals(self);
    lower_globals(self);
    wrap_indirect_callees(self);
    lower_declarations(self);
    reach_roots(self);
    lower_reached(self);
    if (is_out_of_memory(self))
        return OCFE_ERROR_MEMORY;
    refuse_recursion(self);
    if (!self->refusals)
        check_root_variables(self);
    if (self->refusals)
        return OCFE_ERROR_SOURCE;
    drop_unreached(self);
    lower_builtins(self);
    lower_linkage(self);
    replace_unstorable_types(self);
    hide_tables(self);
    mark_locations(self);
    if (is_out_of_memory(self))
        return OCFE_ERROR_MEMORY;
    return self->refusals ? OCFE_ERROR_SOURCE : OCFE_OK;
}

ocfe_status lower_module(LLVMModuleRef module, const lowering_target *target, symbol_table *symbols)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    lowering self = {.module = module,
                     .context = context,
                     .builder = LLVMCreateBuilderInContext(context),
                     .target = target,
                     .symbols = symbols,
                     .allows_function_pointers = device_has(target->device, FUNCTION_POINTERS),
                     .reached_numbers = ir_map_create(),
                     .checked = ir_map_create(),
                     .hidden = ir_map_create(),
                     .scratch = ir_map_create()};
    const ocfe_status status = run_passes(&self);
    LLVMDisposeBuilder(self.builder);
    buffer_free(&self.reached);
    buffer_free(&self.calls);
    ir_map_free(self.reached_numbers);
    ir_map_free(self.checked);
    ir_map_free(self.hidden);
    ir_map_free(self.scratch);
    buffer_free(&self.stand_ins);
    spirv_table_free(&self.stand_in_numbers);
    return status;
}
