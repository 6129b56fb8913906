/* SPIR-V has no fence between asynchronous copies, and a barrier does not wait for a DMA engine. So
 * each copy is waited for at once, and an empty copy then gives the event that the program expects.
 */
#include "link/copies.h"

#include "spirv/writer.h"

#include <string.h>

enum {
    SCOPE = 3, /* the words of OpGroupAsyncCopy */
    TO,
    FROM,
    COUNT,
    STRIDE,
    EVENT
};

typedef struct ordering {
    spirv_module module;
    buffer out;
    uint32_t bound;
    uint32_t pointer_type, no_event, one;
} ordering;

static const uint32_t *first_copy(const uint32_t *from, const uint32_t *end)
{
    SPIRV_EACH_BETWEEN (at, from, end) {
        if (spirv_is(at, SpvOpGroupAsyncCopy))
            return at;
    }
    return NULL;
}

static bool has_fence(const spirv_module *module)
{
    SPIRV_EACH_GLOBAL (at, module) {
        if (spirv_is(at, SpvOpName) && strcmp(spirv_string(at, 2), FENCE_MARK) == 0)
            return true;
    }
    return false;
}

/* Of the value `id`; 0 if the module is too damaged to say. */
static uint32_t type_of(const ordering *self, uint32_t id)
{
    return spirv_word(spirv_type_of(&self->module, id), 1);
}

static void write_constants(ordering *self, const uint32_t *copy)
{
    self->pointer_type = self->bound++;
    self->no_event = self->bound++;
    self->one = self->bound++;
    SPIRV_WRITE(&self->out, SpvOpTypePointer, self->pointer_type, SpvStorageClassFunction, copy[1]);
    SPIRV_WRITE(&self->out, SpvOpConstantNull, copy[1], self->no_event);
    SPIRV_WRITE(&self->out, SpvOpConstant, type_of(self, copy[SCOPE]), self->one, 1);
}

static void write_copy(ordering *self, const uint32_t *copy, uint32_t variable)
{
    const uint32_t own_event = self->bound++;
    const uint32_t nothing = self->bound++;
    SPIRV_WRITE(&self->out, SpvOpGroupAsyncCopy, copy[1], own_event, copy[SCOPE], copy[TO],
                copy[FROM], copy[COUNT], copy[STRIDE], self->no_event);
    SPIRV_WRITE(&self->out, SpvOpStore, variable, own_event);
    SPIRV_WRITE(&self->out, SpvOpGroupWaitEvents, copy[SCOPE], self->one, variable);
    SPIRV_WRITE(&self->out, SpvOpISub, type_of(self, copy[COUNT]), nothing, copy[COUNT],
                copy[COUNT]);
    SPIRV_WRITE(&self->out, SpvOpGroupAsyncCopy, copy[1], copy[2], copy[SCOPE], copy[TO],
                copy[FROM], nothing, copy[STRIDE], copy[EVENT]);
}

static void write_functions(ordering *self)
{
    uint32_t variable = 0;
    bool needs_variable = false;
    SPIRV_EACH_BETWEEN (at, self->module.functions, self->module.end) {
        if (spirv_is(at, SpvOpGroupAsyncCopy))
            write_copy(self, at, variable);
        else
            spirv_write_copy(&self->out, at);
        if (spirv_is(at, SpvOpFunction)) {
            needs_variable = first_copy(at, spirv_function_end(at)) != NULL;
        } else if (spirv_is(at, SpvOpLabel) && needs_variable) {
            needs_variable = false;
            variable = self->bound++;
            SPIRV_WRITE(&self->out, SpvOpVariable, self->pointer_type, variable,
                        SpvStorageClassFunction);
        }
    }
}

void copies_order(buffer *spirv)
{
    if (!memmem(spirv->data, spirv->size, FENCE_MARK, sizeof FENCE_MARK))
        return;
    ordering self = {0};
    spirv->failed |= spirv_read(&self.module, spirv->data, spirv->size, NULL) != OCFE_OK;
    const uint32_t *copy = !spirv->failed && has_fence(&self.module)
                               ? first_copy(self.module.functions, self.module.end)
                               : NULL;
    if (copy) {
        self.bound = self.module.bound;
        buffer_append(&self.out, spirv->data,
                      (size_t)(self.module.functions - self.module.words) * sizeof(uint32_t));
        write_constants(&self, copy);
        write_functions(&self);
        spirv_set_bound(&self.out, self.bound);
        buffer_free(spirv);
        *spirv = self.out;
    }
    spirv_free(&self.module);
}
