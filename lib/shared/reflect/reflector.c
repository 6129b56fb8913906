/* What every part of reflection uses: memory that the module keeps, and its strings by topic. */
#include "reflect/reflect.h"

#include <stdlib.h>
#include <string.h>

static void *adopt(reflector *self, void *block)
{
    if (block)
        BUFFER_PUSH(&self->out->blocks, void *, block);
    if (block && !self->out->blocks.failed)
        return block;
    free(block);
    self->out_of_memory = true;
    return NULL;
}

void *reflect_allocate(reflector *self, size_t count, size_t size)
{
    return adopt(self, calloc(count ? count : 1, size));
}

const char *reflect_keep_text(reflector *self, buffer *text)
{
    self->out_of_memory |= text->failed;
    const char *kept = text->data ? adopt(self, text->data) : NULL;
    *text = (buffer){0};
    return kept ? kept : "";
}

void reflect_index_strings(reflector *self)
{
    SPIRV_EACH_GLOBAL (instruction, &self->module) {
        const char *text = spirv_is(instruction, SpvOpString) ? spirv_string(instruction, 2) : "";
        const char *topic_end = strchr(text, '.');
        const char *kernel_end = topic_end ? strchr(topic_end + 1, '.') : NULL;
        if (kernel_end)
            *spirv_table_slot(&self->strings, text, (size_t)(kernel_end - text)) = instruction[1];
    }
}

const char *reflect_string(reflector *self, const char *topic, const char *kernel)
{
    buffer key = {0};
    buffer_append_text(&key, topic);
    buffer_append_text(&key, ".");
    buffer_append_text(&key, kernel);
    self->out_of_memory |= key.failed;
    const uint32_t id = key.failed ? 0 : spirv_table_find(&self->strings, key.data, key.size);
    const char *rest =
        id ? spirv_string(spirv_definition(&self->module, id), 2) + key.size + 1 : NULL;
    buffer_free(&key);
    return rest;
}
