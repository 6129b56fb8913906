/* Random directives in nested headers: the report, and what strict mode refuses, agree with a
 * model that is one bit for each extension. */
#include "frontend/devices.h"
#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PROGRAMS = 300,
    MOST_FILES = 8,
    MOST_LINES = 12,
    MOST_PROBES = MOST_FILES * MOST_LINES
};
enum {
    FP16,
    FP64,
    SHUFFLE,
    UNSUPPORTED,
    TRACKED,
    ALL = TRACKED,
    BASIC_SUBSET,
    NAME_COUNT
};

static const char *const names[NAME_COUNT] = {
    "cl_khr_fp16",         "cl_khr_fp64", "cl_khr_subgroup_shuffle",
    "cl_khr_mipmap_image", "all",         "basic_subset"};

typedef struct probe {
    ocfe_position position;
    unsigned enabled;
} probe;

typedef struct model {
    unsigned seed;
    unsigned enabled;
    size_t directive_count;
    char file_names[MOST_FILES][8];
    buffer texts[MOST_FILES];
    size_t file_count;
    probe probes[MOST_PROBES];
    size_t probe_count;
} model;

static unsigned below(model *self, unsigned bound)
{
    return (unsigned)rand_r(&self->seed) % bound;
}

static void apply(model *self, unsigned name, bool enable)
{
    /* In OpenCL C 1.1, basic_subset leaves out cl_khr_fp64, which changes literals. */
    static const unsigned touched[NAME_COUNT] = {
        1U << FP16, 1U << FP64, 1U << SHUFFLE, 0, ~0U, 1U << FP16 | 1U << SHUFFLE};
    self->directive_count++;
    if (!enable)
        self->enabled &= ~touched[name];
    else if (name != ALL)
        self->enabled |= touched[name];
}

static void write_directive(model *self, buffer *text)
{
    const unsigned name = below(self, NAME_COUNT);
    const bool enable = below(self, 3) != 0 && name != ALL && name != UNSUPPORTED;
    const char *behaviour = enable ? "enable" : "disable";
    switch (below(self, 5)) {
    case 0:
        buffer_printf(text, "/* #pragma OPENCL EXTENSION %s : %s */\n", names[name], behaviour);
        return;
    case 1:
        buffer_printf(text, "#pragma OPENCL EXTENSION %s %s\n", names[name], behaviour);
        return;
    case 2:
        buffer_printf(text, "_Pragma(\"OPENCL EXTENSION %s : %s\")\n", names[name], behaviour);
        break;
    default:
        buffer_printf(text, "#pragma OPENCL EXTENSION %s : %s\n", names[name], behaviour);
    }
    apply(self, name, enable);
}

static void write_file(model *self)
{
    const size_t file = self->file_count++;
    buffer *text = &self->texts[file];
    (void)snprintf(self->file_names[file], sizeof self->file_names[file], "%c.h",
                   (char)('a' + file));
    const uint32_t lines = 1 + below(self, MOST_LINES);
    for (uint32_t line = 1; line <= lines; line++) {
        const unsigned choice = below(self, 6);
        if (choice == 0 && self->file_count < MOST_FILES) {
            buffer_printf(text, "#include \"%c.h\"\n", (char)('a' + self->file_count));
            write_file(self);
        } else if (choice < 3) {
            buffer_printf(text, "void f%zu(half x);\n", self->probe_count);
            self->probes[self->probe_count++] =
                (probe){{self->file_names[file], line, 1}, self->enabled};
        } else {
            write_directive(self, text);
        }
    }
}

static bool has_error_at(const ocfe_result *result, const ocfe_position *position)
{
    size_t count = 0;
    const ocfe_diagnostic *all = ocfe_result_diagnostics(result, &count);
    for (size_t i = 0; i < count; i++)
        if (all[i].severity == OCFE_SEVERITY_ERROR && all[i].position.line == position->line &&
            strcmp(all[i].position.file, position->file) == 0)
            return true;
    return false;
}

static void compare(const model *self, const ocfe_result *result, bool strict)
{
    size_t count = 0;
    ocfe_result_directives(result, &count);
    assert_int_equal(count, self->directive_count);
    for (size_t i = 0; i < self->probe_count; i++) {
        const probe *at = &self->probes[i];
        for (unsigned name = 0; name < TRACKED; name++)
            assert_int_equal(ocfe_result_extension_enabled(result, names[name], &at->position),
                             at->enabled >> name & 1U);
        assert_int_equal(has_error_at(result, &at->position),
                         strict && !(at->enabled & 1U << FP16));
    }
}

static void agrees_with_the_model(void **state)
{
    (void)state;
    ocfe_device *device = changed_device("generic", "-cl_khr_mipmap_image");
    for (unsigned seed = 1; seed <= PROGRAMS; seed++) {
        model self = {.seed = seed};
        write_file(&self);
        ocfe_header headers[MOST_FILES];
        for (size_t i = 0; i < self.file_count; i++)
            headers[i] = (ocfe_header){self.file_names[i], self.texts[i].data, 0};
        ocfe_request request = request_for("#include \"a.h\"", "-cl-std=CL1.1", device);
        request.headers = headers;
        request.header_count = self.file_count;
        request.output = OCFE_OUTPUT_NONE;
        /* Clang stops after twenty errors. */
        const bool strict = seed % 2 && self.probe_count < 20;
        request.pragmas = strict ? OCFE_PRAGMAS_STRICT : OCFE_PRAGMAS_OPTIONAL;
        ocfe_result *result = build_request(&request);
        compare(&self, result, strict);
        ocfe_result_free(result);
        for (size_t i = 0; i < self.file_count; i++)
            buffer_free(&self.texts[i]);
    }
    ocfe_device_free(device);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
