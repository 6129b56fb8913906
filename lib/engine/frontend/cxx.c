#include "frontend/cxx.h"

#include "frontend/headers.h"
#include "frontend/messages.h"

#include <errno.h>
#include <string.h>

#define REMOVE_SPACE "__remove_address_space"

clang_file cxx_find_file(const char *path)
{
    static const char stddef[] = "#pragma once\n"
                                 "#define offsetof(type, member) __builtin_offsetof(type, member)\n"
                                 "struct alignas(16 * sizeof(long)) max_align_t {};\n";
    /* The request's headers have the low numbers. */
    if (strcmp(path, CXX_FOLDER) == 0)
        return (clang_file){
            .kind = CLANG_FILE_DIRECTORY, .device = IN_MEMORY, .inode = UINT64_MAX - 2};
    if (strcmp(path, CXX_FOLDER "/stddef.h") == 0)
        return (clang_file){.kind = CLANG_FILE_TEXT,
                            .text = stddef,
                            .length = strlen(stddef),
                            .device = IN_MEMORY,
                            .inode = UINT64_MAX - 3};
    return (clang_file){.kind = CLANG_FILE_ABSENT, .error = ENOENT};
}

static bool has_templates(const program *self)
{
    return self->work->options.cxx_version >= CXX_2021;
}

/* Only the parser can make a template, so the first program to name this one is read again. */
void cxx_note_identifier(program *self, const char *name, size_t length)
{
    if (!has_templates(self) || self->owner->declares_templates || length != strlen(REMOVE_SPACE) ||
        memcmp(name, REMOVE_SPACE, length) != 0)
        return;
    self->owner->declares_templates = true;
    self->missed_prelude_name = true;
}

/* The keyword `generic` would count as a use of its feature, where the attribute does not. */
void cxx_write_templates(const program *self, buffer *prologue)
{
    static const char *const spaces[] = {"private", "global", "local", "constant", "generic"};
    if (!has_templates(self) || !self->owner->declares_templates)
        return;
    buffer_append_text(prologue,
                       "template <class __T> struct " REMOVE_SPACE " { using type = __T; };\n");
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        buffer_printf(prologue,
                      "template <class __T> struct " REMOVE_SPACE
                      "<__attribute__((opencl_%s)) __T> { using type = __T; };\n",
                      spaces[i]);
}

static void check_lifetime(void *context, const char *name, clang_lifetime lifetime,
                           clang_location location)
{
    program *self = context;
    if (lifetime.needs_destructor)
        message_error(self, location,
                      "'%s' has a destructor, but no code runs after a program's kernels", name);
    else if (lifetime.needs_constructor && !lifetime.is_in_function)
        message_error(self, location,
                      "'%s' needs a constant initialiser or a constexpr constructor, since no "
                      "code runs before a program's kernels",
                      name);
}

void cxx_finish(program *self)
{
    if (self->work->options.cxx_version && !self->errors)
        clang_visit_lifetimes(self->unit, check_lifetime, self);
}
