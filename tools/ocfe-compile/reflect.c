/* The JSON file: the module's needs, kernels and constants, and the sources' extension reports. */
#include "reflect.h"

#include "files.h"
#include "reflect_module.h"
#include "report.h"

static void add_extensions(json_t *list, const ocfe_result *source)
{
    size_t count = 0;
    const ocfe_extension_use *uses = ocfe_result_extensions(source, &count);
    for (size_t i = 0; i < count; i++) {
        const ocfe_extension_use *use = &uses[i];
        json_t *first_use = use->used ? json_of_position(&use->first_use) : json_null();
        json_array_append_new(list, json_pack("{s:o, s:b, s:b, s:o}", "name",
                                              json_of_text(use->name), "enabled", use->enabled,
                                              "used", use->used, "first_use", first_use));
    }
}

static void add_directives(json_t *list, const ocfe_result *source)
{
    size_t count = 0;
    const ocfe_directive *directives = ocfe_result_directives(source, &count);
    for (size_t i = 0; i < count; i++) {
        const ocfe_directive *directive = &directives[i];
        json_array_append_new(list, json_pack("{s:o, s:b, s:b, s:o}", "name",
                                              json_of_text(directive->name), "enable",
                                              directive->enable, "applied", directive->applied,
                                              "position", json_of_position(&directive->position)));
    }
}

static json_t *make_report(const plan *work, const ocfe_module *module)
{
    json_t *extensions = json_array();
    json_t *directives = json_array();
    for (size_t i = 0; i < work->unit_count; i++) {
        add_extensions(extensions, work->units[i].result);
        add_directives(directives, work->units[i].result);
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "needs", json_of_needs(module), "kernels",
                     json_of_kernels(module), "constants", json_of_constants(module), "extensions",
                     extensions, "directives", directives);
}

bool reflect_write(const plan *work, const ocfe_module *module)
{
    json_t *report = make_report(work, module);
    char *text = json_dumps(report, JSON_INDENT(2));
    buffer file = {.failed = !text};
    buffer_printf(&file, "%s\n", text ? text : "");
    const bool is_written = file.failed
                                ? report_error(EXIT_FAULT, "out of memory")
                                : write_file(work->given->reflect_path, file.data, file.size);
    buffer_free(&file);
    free(text);
    json_decref(report);
    return is_written;
}
