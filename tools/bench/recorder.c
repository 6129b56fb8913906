/* Stands in for opencl-clang under ocloc, to learn what Intel's compiler passes to it. It writes
 * the driver's options and its prelude into the current folder, and ends the process. */
#include "recorder.h"

#include "../opencl-clang/interface.h"

#include <stdio.h>
#include <stdlib.h>

__attribute__((visibility("default"))) compile_fn Compile;

static bool save(const char *path, const char *text)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return false;
    const bool is_written = fputs(text, file) >= 0;
    return fclose(file) == 0 && is_written;
}

int Compile(const char *source, const char **headers, unsigned header_count,
            const char **header_names, const char *pch, size_t pch_size, const char *options,
            const char *driver_options, const char *version, binary_result **result)
{
    (void)source, (void)header_names, (void)pch, (void)pch_size, (void)options, (void)version;
    (void)result;
    const bool is_saved = header_count == 1 && save(RECORDED_PRELUDE, headers[0]) &&
                          save(RECORDED_OPTIONS, driver_options);
    _Exit(is_saved ? EXIT_SUCCESS : EXIT_FAILURE);
}
