/* The built-in tables against the installed Clang's opencl-c.h: every function that it declares can
 * be called, gives the same type and becomes valid SPIR-V, and every constant has its value. */
#include "support/buffer.h"
#include "support/build.h"
#include "support/deps.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AVC "+cl_intel_device_side_avc_motion_estimation"
#define HEADER "#include \"" CLANG_HEADERS "/opencl-c.h\"\n"
#define BASE_HEADER CLANG_HEADERS "/opencl-c-base.h"

/* The translator's time grows faster than its input, so prototypes are built in batches. */
enum {
    BATCH = 500
};

/* Keeps the header from claiming extensions of its own accord, and its attributes out of sight. */
#define PLAINLY "#undef __SPIR__\n#define __attribute__(x)\n"

static bool is_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static char *trim_end(char *start, char *end)
{
    while (end > start && isspace((unsigned char)end[-1]))
        end--;
    *end = '\0';
    return end;
}

static char *last_word(const char *start, char *end)
{
    while (end > start && is_word(end[-1]))
        end--;
    return end;
}

/* Appends the parameter under the name "p<index>", whether or not it had one. */
static void rename_parameter(char *text, size_t index, buffer *parameters)
{
    text += strspn(text, " \t\n");
    char *bounds = strchr(text, '[');
    char *end = trim_end(text, bounds ? bounds : text + strlen(text));
    char *word = last_word(text, end);
    const bool is_type = word == text || (end - word > 2 && strcmp(end - 2, "_t") == 0) ||
                         strncmp(text, "unsigned", strlen("unsigned")) == 0;
    if (!is_type)
        *word = '\0';
    buffer_printf(parameters, "%s%s p%zu%s", index ? ", " : "", text, index, bounds ? "[]" : "");
}

/* Some arguments must be constants. */
static void append_argument(const char *name, const char *parameter, size_t index, bool is_last,
                            buffer *arguments)
{
    buffer_append_text(arguments, index ? ", " : "");
    if (is_last && strstr(name, "clustered"))
        buffer_append_text(arguments, "2u");
    else if (strstr(parameter, "memory_scope"))
        buffer_append_text(arguments, "memory_scope_work_group");
    else if (strstr(parameter, "memory_order"))
        buffer_append_text(arguments, "memory_order_relaxed");
    else
        buffer_printf(arguments, "p%zu", index);
}

/* Appends a function that calls the prototype, which is changed in place. */
static void append_caller(char *prototype, size_t number, buffer *program)
{
    char *open = strchr(prototype, '(');
    *strrchr(open, ')') = '\0';
    char *name = last_word(prototype, trim_end(prototype, open));
    buffer parameters = {0};
    buffer arguments = {0};
    char *rest = !open[1] || strcmp(open + 1, "void") == 0 ? NULL : open + 1;
    for (size_t index = 0; rest; index++) {
        char *parameter = strsep(&rest, ",");
        append_argument(name, parameter, index, !rest, &arguments);
        rename_parameter(parameter, index, &parameters);
    }
    const int result_length = (int)(name - prototype);
    buffer_printf(program,
                  "%.*s f%zu(%s) { _Static_assert(__builtin_types_compatible_p(%.*s, "
                  "__typeof__(%s(%s))), \"\"); return %s(%s); }\n",
                  result_length, prototype, number, buffer_text(&parameters), result_length,
                  prototype, name, buffer_text(&arguments), name, buffer_text(&arguments));
    buffer_free(&parameters);
    buffer_free(&arguments);
}

static void compile_batch(buffer *program, const char *options, const ocfe_device *device)
{
    if (device) {
        /* Only ocfe's own validation gets past the AVC types; see lib/engine/link/disguise.c. */
        const ocfe_request request = request_for(buffer_text(program), options, device);
        ocfe_result *result = NULL;
        ocfe_compile(shared_compiler(), &request, &result);
        expect_status(result, OCFE_OK);
        ocfe_result_free(result);
    } else {
        expect_valid_object(buffer_text(program), options, NULL);
    }
    buffer_truncate(program, 0);
}

static void blank_directives(char *text)
{
    for (char *at = text; (at = strchr(at, '#'));)
        memset(at, ' ', strcspn(at, "\n"));
    for (char *at = text; (at = strchr(at, '\n'));)
        *at = ' ';
}

/* Mistakes in the header: the specification has no such function, or gives another result. */
static bool is_mistaken(const char *prototype)
{
    return (strstr(prototype, "atomic_uintptr_t") && strstr(prototype, "ptrdiff_t")) ||
           (strstr(prototype, "block_write") && strstr(prototype, "read_only")) ||
           strstr(prototype, "_ul16(");
}

/* cl_khr_mipmap_image_writes allows a level on OpImageWrite, but the validator does not. */
static bool writes_a_level(const char *prototype)
{
    size_t commas = 0;
    for (const char *at = prototype; *at; at++)
        commas += *at == ',';
    return strstr(prototype, "write_image") && commas == 3;
}

/* Checks the prototypes that hold the text `wanted`, and gives their number. */
static size_t check_functions(const char *options, const ocfe_device *device, const char *wanted)
{
    ocfe_request request = request_for(PLAINLY HEADER, options, device);
    request.output = OCFE_OUTPUT_PREPROCESSED;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    char *text = strdup(ocfe_result_binary(result, NULL));
    blank_directives(text);
    buffer program = {0};
    size_t count = 0;
    for (char *rest = text, *prototype; (prototype = strsep(&rest, ";"));) {
        if (!strchr(prototype, '(') || strstr(prototype, "...") || is_mistaken(prototype) ||
            writes_a_level(prototype) || !strstr(prototype, wanted))
            continue;
        append_caller(prototype + strspn(prototype, " "), count, &program);
        if (++count % BATCH == 0)
            compile_batch(&program, options, device);
    }
    compile_batch(&program, options, device);
    buffer_free(&program);
    free(text);
    ocfe_result_free(result);
    return count;
}

static void functions_of_opencl_c_3_0(void **state)
{
    (void)state;
    assert_true(check_functions("-w -cl-std=CL3.0", NULL, "") > 1000);
}

static void functions_with_named_address_spaces(void **state)
{
    (void)state;
    assert_true(check_functions("-w -cl-std=CL1.2", NULL, "*") > 1000);
}

static void functions_of_motion_estimation(void **state)
{
    (void)state;
    ocfe_device *device = generic_device_with(AVC);
    assert_true(check_functions("-w -cl-std=CL3.0", device, "intel_sub_group_avc_") > 140);
    ocfe_device_free(device);
}

/* Clang 21 leaves "INT" out of names such as CLK_UNORM_INT10X6_EXT. */
static bool is_number(const char *name)
{
    static const char *const others[] = {"_OPENCL", "NULL",     "CLK_NULL",
                                         "NAN",     "CLINKAGE", "CLK_UNORM_1"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strncmp(name, others[i], strlen(others[i])) == 0)
            return false;
    return isupper((unsigned char)name[0]) && !strchr(name, '(');
}

static void constants_have_the_same_values(void **state)
{
    (void)state;
    FILE *header = fopen(BASE_HEADER, "r");
    assert_non_null(header);
    buffer program = {0};
    buffer_append_text(&program, "#ifdef THEIRS\n#include \"" BASE_HEADER "\"\n#endif\n"
                                 "kernel void k(volatile global double *o) {\n"
                                 "*o = as_int(NAN); *o = memory_order_acq_rel;\n");
    char line[256];
    char name[64];
    while (fgets(line, sizeof line, header))
        if (sscanf(line, "#define %63s", name) == 1 && is_number(name))
            buffer_printf(&program, "*o = %s; *o = sizeof(%s);\n", name, name);
    (void)fclose(header);
    buffer_append_text(&program, "}");
    ocfe_device *device = generic_device_with(AVC);
    ocfe_result *ours = build_source(program.data, "-cl-std=CL2.0", device);
    ocfe_result *theirs = build_source(program.data, "-cl-std=CL2.0 -w -D THEIRS", device);
    expect_status(ours, OCFE_OK);
    expect_status(theirs, OCFE_OK);
    expect_same_binary(ours, theirs);
    ocfe_result_free(ours);
    ocfe_result_free(theirs);
    ocfe_device_free(device);
    buffer_free(&program);
}

int main(void)
{
    deps_require("tools");
    const struct CMUnitTest tests[] = {cmocka_unit_test(constants_have_the_same_values),
                                       cmocka_unit_test(functions_of_motion_estimation),
                                       cmocka_unit_test(functions_of_opencl_c_3_0),
                                       cmocka_unit_test(functions_with_named_address_spaces)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
