#include "reflect.h"

#include "files.h"
#include "json.h"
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

bool reflect_write(const plan *work, const ocfe_result *product)
{
    (void)product;
    json_t *extensions = json_array();
    for (size_t i = 0; i < work->unit_count; i++)
        add_extensions(extensions, work->units[i].result);
    json_t *report = json_pack("{s:o}", "extensions", extensions);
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
