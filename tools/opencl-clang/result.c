#include "result.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With neither `built` nor `error`, it reads as ocfe's result that ran out of memory. */
typedef struct result {
    binary_result base;
    ocfe_result *built;
    char *name;
    char *error;
} result;

static const result *from_base(const binary_result *self)
{
    return (const result *)self;
}

static size_t get_ir_size(const binary_result *self)
{
    size_t bytes = 0;
    ocfe_result_binary(from_base(self)->built, &bytes);
    return bytes;
}

static const void *get_ir(const binary_result *self)
{
    return ocfe_result_binary(from_base(self)->built, NULL);
}

static const char *get_ir_name(const binary_result *self)
{
    return from_base(self)->name ? from_base(self)->name : "";
}

static ir_type get_ir_type(const binary_result *self)
{
    return from_base(self)->built ? IR_TYPE_COMPILED_OBJECT : IR_TYPE_UNKNOWN;
}

static const char *get_log(const binary_result *self)
{
    const result *own = from_base(self);
    return own->error ? own->error : ocfe_result_log(own->built);
}

static void release(binary_result *self)
{
    if (self == result_without_memory())
        return;
    result *own = (result *)self;
    ocfe_result_free(own->built);
    free(own->name);
    free(own->error);
    free(own);
}

static const binary_result_methods methods = {get_ir_size, get_ir,  get_ir_name,
                                              get_ir_type, get_log, release};

binary_result *result_without_memory(void)
{
    static result shared = {.base = {&methods}};
    return &shared.base;
}

binary_result *result_of_build(ocfe_result *built, const char *name, ocfe_status *status)
{
    result *self = malloc(sizeof *self);
    char *copy = strdup(name);
    if (self && copy) {
        *self = (result){.base = {&methods}, .built = built, .name = copy};
        return &self->base;
    }
    free(self);
    free(copy);
    ocfe_result_free(built);
    *status = OCFE_ERROR_MEMORY;
    return result_without_memory();
}

binary_result *result_of_error(const char *format, ...)
{
    char *message = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&message, format, arguments);
    va_end(arguments);
    if (length < 0)
        return result_without_memory();

    result *self = calloc(1, sizeof *self);
    const bool is_made = self && asprintf(&self->error, "error: %s\n", message) >= 0;
    free(message);
    if (!is_made) {
        free(self);
        return result_without_memory();
    }
    self->base.methods = &methods;
    return &self->base;
}
