/* With OCFE_LAYER_LOG=FOLDER, each build leaves a line in FOLDER/builds.log, and a folder with all
 * that it takes to repeat it. A failure to write is said on standard error, and the build stands.
 */
#include "layer.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool put_bytes(const char *folder, const char *name, const void *data, size_t bytes)
{
    char path[PATH_MAX];
    const bool fits = (size_t)snprintf(path, sizeof path, "%s/%s", folder, name) < sizeof path;
    FILE *file = fits ? fopen(path, "ae") : NULL;
    if (!file)
        return false;
    const bool is_written = fwrite(data, 1, bytes, file) == bytes;
    return fclose(file) == 0 && is_written;
}

static bool put_text(const char *folder, const char *name, const char *text)
{
    return put_bytes(folder, name, text, strlen(text));
}

/* A header's name is the application's text, so it goes in a list and not in a path. */
static bool put_inputs(const char *folder, const ocfe_request *request)
{
    char name[sizeof "header-18446744073709551615.spv"];
    bool is_written = !request->source || put_text(folder, "source.cl", request->source);
    for (size_t i = 0; is_written && i < request->header_count; i++) {
        (void)snprintf(name, sizeof name, "header-%zu.h", i);
        is_written = put_text(folder, name, request->headers[i].text) &&
                     put_text(folder, "headers.txt", request->headers[i].name) &&
                     put_text(folder, "headers.txt", "\n");
    }
    for (size_t i = 0; is_written && i < request->object_count; i++) {
        (void)snprintf(name, sizeof name, "input-%zu.spv", i);
        is_written = put_bytes(folder, name, request->objects[i].data, request->objects[i].bytes);
    }
    return is_written;
}

static bool put_build(const char *folder, const layer_part *part, const ocfe_request *request,
                      const ocfe_result *result)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    return put_inputs(folder, request) && put_text(folder, "options.txt", part->options) &&
           put_text(folder, "device.txt", ocfe_device_text(request->device)) &&
           put_text(folder, "build.log", ocfe_result_log(result)) &&
           (!spirv || put_bytes(folder, "module.spv", spirv, bytes));
}

void journal_add(const layer_part *part, ocfe_call call, const ocfe_request *request,
                 const ocfe_result *result)
{
    static const char *const calls[] = {
        [OCFE_CALL_BUILD] = "build", [OCFE_CALL_COMPILE] = "compile", [OCFE_CALL_LINK] = "link"};
    static _Atomic unsigned count;
    const char *top = secure_getenv("OCFE_LAYER_LOG");
    if (!top || !*top)
        return;
    char *folder = NULL;
    char *line = NULL;
    if (asprintf(&folder, "%s/%d-%04u-XXXXXX", top, getpid(), count++) < 0)
        return;
    const bool is_written = (mkdir(top, S_IRWXU) == 0 || errno == EEXIST) && mkdtemp(folder) &&
                            put_build(folder, part, request, result) &&
                            asprintf(&line, "%s\t%s\t%s\n", folder + strlen(top) + 1, calls[call],
                                     ocfe_status_text(ocfe_result_status(result))) >= 0 &&
                            put_text(top, "builds.log", line);
    if (!is_written)
        (void)fprintf(stderr, "ocfe layer: cannot keep a build in '%s': %m\n", top);
    free(line);
    free(folder);
}
