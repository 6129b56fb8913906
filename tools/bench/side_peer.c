/* The peers that are libraries: "direct" and opencl-clang. */
#include "direct.h"
#include "side.h"

#include <dlfcn.h>
#include <string.h>

/* opencl-clang's result is a C++ object; this is its layout under the Itanium ABI. */
typedef struct binary_result binary_result;
struct binary_result {
    const struct {
        size_t (*size)(binary_result *self);
        const void *(*data)(binary_result *self);
        void (*name_type_and_log[3])(void);
        void (*release)(binary_result *self);
    } * methods;
};

typedef int compile_fn(const char *source, const char **headers, unsigned header_count,
                       const char **header_names, const char *pch, size_t pch_size,
                       const char *options, const char *driver_options, const char *version,
                       binary_result **result);

static direct_build_fn *direct_build;
static compile_fn *opencl_clang_compile;

static void *load(const char *library, const char *symbol)
{
    void *handle = dlopen(library, RTLD_NOW);
    return handle ? dlsym(handle, symbol) : NULL;
}

static bool open_direct(const side *self)
{
    direct_build = (direct_build_fn *)load(self->program, "direct_build");
    return direct_build != NULL;
}

static bool run_direct(const side *self, attempt *work)
{
    (void)self;
    work->output_bytes =
        direct_build(work->path, work->source, (const char *const *)work->option_words);
    return work->output_bytes != 0;
}

static bool open_opencl_clang(const side *self)
{
    opencl_clang_compile = (compile_fn *)load(self->program, "Compile");
    return opencl_clang_compile != NULL;
}

static bool run_opencl_clang(const side *self, attempt *work)
{
    const uint32_t magic = 0x07230203;
    binary_result *result = NULL;
    const int status = opencl_clang_compile(work->source, NULL, 0, NULL, NULL, 0, work->options,
                                            self->options, "300", &result);
    if (!result)
        return false;
    work->output_bytes = result->methods->size(result);
    const bool is_spirv = status == 0 && work->output_bytes >= sizeof magic &&
                          memcmp(result->methods->data(result), &magic, sizeof magic) == 0;
    result->methods->release(result);
    return is_spirv;
}

const side_methods direct_methods = {.open = open_direct, .run = run_direct};
const side_methods opencl_clang_methods = {.open = open_opencl_clang, .run = run_opencl_clang};
