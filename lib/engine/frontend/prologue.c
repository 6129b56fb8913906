#include "frontend/prologue.h"

#include "frontend/cxx.h"
#include "frontend/headers.h"

#include <string.h>

/* -D and -U as directives. A value ends at a newline, and cannot run on into the next line. */
static void write_macros(const build_options *options, buffer *prologue)
{
    for (size_t i = 0; i < BUFFER_COUNT(&options->macros, option_macro); i++) {
        const option_macro *macro = &BUFFER_ITEMS(&options->macros, option_macro)[i];
        const size_t length = strcspn(macro->text, "\r\n");
        const size_t name_length = strcspn(macro->text, "=\r\n");
        buffer_append_text(prologue, macro->undefine ? "#undef " : "#define ");
        buffer_append(prologue, macro->text, name_length);
        if (name_length < length) {
            buffer_append_text(prologue, " ");
            buffer_append(prologue, macro->text + name_length + 1, length - name_length - 1);
        } else if (!macro->undefine) {
            buffer_append_text(prologue, " 1");
        }
        buffer_append_text(prologue, memchr(macro->text, '\\', length) ? "/**/\n" : "\n");
    }
}

void prologue_write(program *self, buffer *prologue)
{
    const build_options *options = &self->work->options;
    const ocfe_header *header = self->work->request.prelude;
    if (self->work->request.output != OCFE_OUTPUT_PREPROCESSED && !self->makes_prelude)
        cxx_write_templates(self, prologue);
    if (options->macros.size || options->includes.size)
        buffer_append_text(prologue, "#line 1 \"" COMMAND_LINE "\"\n");
    write_macros(options, prologue);
    /* The marker's 3 makes it a system header, in which Clang gives no warnings. */
    if (header)
        buffer_printf(prologue,
                      "# 1 \"" COMMAND_LINE "\" 3\n#include <%s>\n# 1 \"" COMMAND_LINE "\"\n",
                      header->name + strspn(header->name, "/"));
    /* Quotes would put the working directory before the request's headers. */
    for (size_t i = 0; i < BUFFER_COUNT(&options->includes, const char *); i++) {
        const char *name = BUFFER_ITEMS(&options->includes, const char *)[i];
        const bool is_header = headers_find(self, name, true).kind == CLANG_FILE_TEXT;
        buffer_printf(prologue, is_header ? "#include <%s>\n" : "#include \"%s\"\n", name);
    }
}
