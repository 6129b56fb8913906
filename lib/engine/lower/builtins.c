/* Reads the mangled name of each built-in that the module calls, and hands it to its family. */
#include "lower/builtins.h"

#include "builtin_declarations/rows.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static number_kind first_number_kind(const char *mangled)
{
    for (;;) {
        char *end = NULL;
        if (*mangled == 'P' || *mangled == 'V' || *mangled == 'K') {
            mangled++;
        } else if (*mangled == 'U') {
            const size_t length = strtoul(mangled + 1, &end, 10);
            mangled = end + strnlen(end, length);
        } else if (starts_with(mangled, "Dv") && strchr(mangled, '_')) {
            mangled = strchr(mangled, '_') + 1;
        } else {
            break;
        }
    }
    if (*mangled == 'h' || *mangled == 't' || *mangled == 'j' || *mangled == 'm')
        return NUMBER_UNSIGNED;
    return *mangled == 'f' || *mangled == 'd' || *mangled == 'D' ? NUMBER_FLOAT : NUMBER_SIGNED;
}

static bool demangle(LLVMValueRef function, builtin *callee)
{
    const char *mangled = name_of(function);
    if (!starts_with(mangled, "_Z") || !isdigit((unsigned char)mangled[2]))
        return false;
    char *name = NULL;
    const size_t length = strtoul(mangled + 2, &name, 10);
    if (length >= sizeof callee->name || length > strlen(name))
        return false;
    *callee = (builtin){function, "", name + length, first_number_kind(name + length)};
    memcpy(callee->name, name, length);
    return true;
}

static void check_cluster_size(lowering *self, const builtin *callee)
{
    if (!starts_with(callee->name, "sub_group_clustered_"))
        return;
    EACH_USE (use, callee->function) {
        LLVMValueRef call = LLVMGetUser(use);
        if (!LLVMIsAConstantInt(LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1)))
            refuse(self, call, "the cluster size of '%s' must be a constant", callee->name);
    }
}

/* The library's atomics and barriers have the same limits as those that are lowered here. */
static void pin_library_arguments(lowering *self, LLVMValueRef function)
{
    const symbol *meaning = symbols_find(self->symbols, name_of(function));
    if (!meaning || meaning->kind != SYMBOL_IMPORT)
        return;
    const char *name = symbols_text(self->symbols, meaning->name);
    if (starts_with(name, LIBRARY_PREFIX))
        pin_memory_arguments(self, function, name + strlen(LIBRARY_PREFIX));
}

static void lower_builtin(lowering *self, const builtin *callee)
{
    static bool (*const families[])(lowering *, const builtin *) = {
        lower_work_item_function,
        lower_image_access,
        lower_conversion,
        lower_vector_access,
        lower_barrier,
        lower_atomic_function,
        lower_relational_function,
        lower_math_function,
        lower_null_handle,
        lower_ndrange,
        lower_broadcast,
        lower_image_block,
        lower_avc_conversion,
    };
    const size_t refusals = self->refusals;
    check_cluster_size(self, callee);
    pin_memory_arguments(self, callee->function, callee->name);
    if (self->refusals != refusals)
        return;
    for (size_t i = 0; i < COUNT_OF(families) && !families[i](self, callee);)
        i++;
}

void lower_builtins(lowering *self)
{
    const lowering_target *target = self->target;
    lower_samplers(self);
    lower_spec_constants(self);
    EACH_FUNCTION (function, self->module) {
        if (!LLVMIsDeclaration(function) || !ir_is_used(function))
            continue;
        builtin callee;
        if (!demangle(function, &callee))
            pin_library_arguments(self, function);
        else if (target->is_builtin(target->context, name_of(function)))
            lower_builtin(self, &callee);
    }
}
