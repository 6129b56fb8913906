/* The rules for entry points: their signatures, and that they reach no recursion. */
#include "environment/checker.h"

#include <stdlib.h>

static bool is_argument_pointer(const checker *self, const uint32_t *parameter, uint32_t storage)
{
    switch (storage) {
    case SpvStorageClassCrossWorkgroup:
    case SpvStorageClassWorkgroup:
    case SpvStorageClassUniformConstant:
        return true;
    case SpvStorageClassFunction:
        /* How producers pass a struct by value. */
        return spirv_has_attribute(&self->notes, parameter[2], SpvFunctionParameterAttributeByVal);
    case SpvStorageClassGeneric:
        /* What an enqueued block has captured. */
        return device_has(self->device, "__opencl_c_device_enqueue");
    default:
        return false;
    }
}

static void check_parameter(checker *self, const uint32_t *parameter)
{
    const uint32_t *type = spirv_definition(&self->module, parameter[1]);
    if (spirv_is(type, SpvOpTypePointer)) {
        demand(self, is_argument_pointer(self, parameter, type[2]),
               "a kernel's pointer argument must be to global, local or constant memory");
        return;
    }
    const SpvOp op = number_type_of(self, type).op;
    demand(self,
           op == SpvOpTypeInt || op == SpvOpTypeFloat || op == SpvOpTypeStruct ||
               op == SpvOpTypeSampler || op == SpvOpTypeImage || op == SpvOpTypePipe ||
               op == SpvOpTypeQueue,
           "a kernel's argument must have a type that the host can pass");
}

static void check_signature(checker *self, const uint32_t *function)
{
    demand(self, spirv_is(spirv_definition(&self->module, function[1]), SpvOpTypeVoid),
           "a kernel must return void");
    for (const uint32_t *parameter = function; (parameter = spirv_next_parameter(parameter));)
        check_parameter(self, parameter);
}

typedef enum visit_state {
    UNSEEN,
    ON_PATH,
    FINISHED
} visit_state;

typedef struct visit {
    uint32_t function;
    const uint32_t *next; /* the instruction to look at */
} visit;

static void enter(checker *self, visit_state *states, buffer *path, uint32_t id)
{
    const uint32_t *function = spirv_definition(&self->module, id);
    if (!spirv_is(function, SpvOpFunction))
        return;
    demand(self, states[id] != ON_PATH || device_allows_recursion(self->device),
           "a kernel must not reach a recursive function");
    if (states[id] == UNSEEN) {
        states[id] = ON_PATH;
        BUFFER_PUSH(path, visit, {id, function});
    }
}

/* The path is a buffer, so that no chain of calls can overflow the stack. */
static void check_calls(checker *self, visit_state *states, uint32_t kernel)
{
    buffer path = {0};
    enter(self, states, &path, kernel);
    while (path.size && !path.failed) {
        visit *top = BUFFER_ITEMS(&path, visit) + BUFFER_COUNT(&path, visit) - 1;
        const uint32_t *instruction = top->next;
        top->next = spirv_next(instruction);
        if (spirv_is(instruction, SpvOpFunctionCall)) {
            enter(self, states, &path, instruction[3]);
        } else if (spirv_is(instruction, SpvOpFunctionEnd)) {
            states[top->function] = FINISHED;
            buffer_truncate(&path, path.size - sizeof *top);
        }
    }
    if (path.failed)
        self->status = OCFE_ERROR_MEMORY;
    buffer_free(&path);
}

void check_kernels(checker *self)
{
    visit_state *states = calloc(self->module.bound, sizeof *states);
    if (!states) {
        self->status = OCFE_ERROR_MEMORY;
        return;
    }
    SPIRV_EACH_GLOBAL (entry, &self->module) {
        if (!spirv_is(entry, SpvOpEntryPoint))
            continue;
        demand(self, entry[1] == SpvExecutionModelKernel, "the execution model must be Kernel");
        const uint32_t *function = spirv_definition(&self->module, entry[2]);
        if (spirv_is(function, SpvOpFunction))
            check_signature(self, function);
        check_calls(self, states, entry[2]);
    }
    free(states);
}
