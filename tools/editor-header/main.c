/* Writes editor.h from the compiler's tables of built-ins. The build runs it. */
#include "builtin_declarations/spelling.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HIDDEN_PREFIX "__ocfe_"

static const char opening[] =
    "/* Declares what ocfe adds to OpenCL C, so that stock Clang and clangd can check and complete "
    "it:\n"
    " *\n"
    " *     clang --target=spir64 -cl-std=CL3.0 -include editor.h -fsyntax-only kernel.cl\n"
    " *\n"
    " * Only ocfe can compile these functions. This file is generated from its tables. */\n"
    "#if !defined(__OCFE_EDITOR_H) && !defined(cl_ocfe_complex_algorithms)\n"
    "#define __OCFE_EDITOR_H\n"
    "#pragma clang system_header\n"
    "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n\n"
    "/* With enable_if, a program's own function of the same name and type is no redeclaration. "
    "*/\n"
    "#define __OCFE __attribute__((overloadable, enable_if(1, \"\")))\n\n";

static void write_extensions(FILE *out)
{
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        if (starts_with(row->name, OWN_PREFIX))
            fprintf(out, "#define %s %d\n#pragma OPENCL EXTENSION %s : begin\n", row->name,
                    OWN_REVISION, row->name);
}

static void write_struct(FILE *out, const builtin *name)
{
    fprintf(out, "typedef struct %s {", name->name);
    for (size_t i = 0; i < name->member_count; i++) {
        const builtin_member *member = &name->members[i];
        fprintf(out, " %s %s", member->type->spelling, member->name);
        if (member->length)
            fprintf(out, "[%u]", member->length);
        fputs(";", out);
    }
    fprintf(out, " } %s;\n", name->name);
}

/* False for a kind of name that has no form here. */
static bool write_definition(FILE *out, const builtin *name)
{
    switch (name->kind) {
    case BUILTIN_MACRO:
        fprintf(out, "#define %s\n", name->definition);
        return true;
    case BUILTIN_COMPLEX:
        /* Clang's parser has no `_Complex half`. */
        fprintf(out, "typedef _Complex %s %s;\n",
                strcmp(name->definition, "half") == 0 ? "_Float16" : name->definition, name->name);
        return true;
    case BUILTIN_STRUCT:
        write_struct(out, name);
        return true;
    case BUILTIN_ENUMERATOR:
        fprintf(out, "enum { %s = %u };\n", name->name, name->number);
        return true;
    default:
        return name->kind == BUILTIN_ENUM;
    }
}

/* Which programs have an overload, by whether they have the generic address space. */
typedef enum audience {
    FOR_ALL = 0,
    WITH_GENERIC = 1,
    WITHOUT_GENERIC = 2
    /* Both together: none. */
} audience;

static unsigned audience_of(const builtin_overload *overload)
{
    unsigned found = FOR_ALL;
    for (size_t i = 0; i < overload->type_count; i++) {
        found |= overload->types[i]->space == BUILTIN_GENERIC ? WITH_GENERIC : 0;
        found |= overload->types[i]->without_generic ? WITHOUT_GENERIC : 0;
    }
    return found;
}

static void write_prototype(FILE *out, const char *prefix, const builtin_overload *overload)
{
    buffer text = {0};
    buffer_append_text(&text, "__OCFE ");
    builtin_spell_overload(overload, prefix, &text);
    if (overload->row->refusal)
        buffer_printf(&text, " __attribute__((unavailable(\"%s\")))", overload->row->refusal);
    fprintf(out, "%s;\n", buffer_text(&text));
    buffer_free(&text);
}

static void write_overloads(FILE *out, const builtin *function, audience wanted)
{
    /* A refusal would stand in the way of the program's own function. */
    const bool gives_way = function->overloads[0].row->gives_way;
    bool is_open = false;
    for (size_t i = 0; i < function->overload_count; i++) {
        const builtin_overload *overload = &function->overloads[i];
        if (audience_of(overload) != wanted || (gives_way && overload->row->refusal))
            continue;
        if (!is_open && wanted != FOR_ALL)
            fprintf(out, "#%s " GENERIC_SPACE "\n", wanted == WITH_GENERIC ? "ifdef" : "ifndef");
        is_open = true;
        write_prototype(out, gives_way ? HIDDEN_PREFIX : "", overload);
    }
    if (is_open && wanted != FOR_ALL)
        fputs("#endif\n", out);
}

/* Clang forgets its own overloads of a name that a header declares, so all of them are written. */
static void write_function(FILE *out, const builtin *function)
{
    fputs("\n", out);
    /* As a macro with parameters, the name stays free for a variable or a type. */
    if (function->overloads[0].row->gives_way)
        fprintf(out, "#define %s(...) " HIDDEN_PREFIX "%s(__VA_ARGS__)\n", function->name,
                function->name);
    write_overloads(out, function, FOR_ALL);
    write_overloads(out, function, WITH_GENERIC);
    write_overloads(out, function, WITHOUT_GENERIC);
}

static bool is_own_row(const builtin_row *row)
{
    for (size_t i = 0; i < builtin_ocfe_functions.count; i++)
        if (row == &builtin_ocfe_functions.rows[i])
            return true;
    return false;
}

static const builtin *builtin_at(catalogue *builtins, size_t index)
{
    const char *name = catalogue_name_at(builtins, index);
    return catalogue_find(builtins, name, strlen(name));
}

static bool write_header(FILE *out, catalogue *builtins)
{
    fputs(opening, out);
    write_extensions(out);
    const size_t count = catalogue_name_count(builtins);
    for (size_t i = 0; i < count; i++) {
        const builtin *name = builtin_at(builtins, i);
        if (name->kind != BUILTIN_FUNCTION && name->condition.opt_in &&
            !write_definition(out, name))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        const builtin *name = builtin_at(builtins, i);
        if (name->overload_count && is_own_row(name->overloads[name->overload_count - 1].row))
            write_function(out, name);
    }
    return fputs("\n#endif\n", out) >= 0;
}

int main(int count, char **arguments)
{
    catalogue *builtins = catalogue_create();
    FILE *out = count == 2 && builtins ? fopen(arguments[1], "we") : NULL;
    bool is_written = out && write_header(out, builtins);
    is_written = out && fclose(out) == 0 && is_written;
    catalogue_free(builtins);
    if (!is_written)
        fputs("ocfe-editor-header: cannot write the header\n", stderr);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
