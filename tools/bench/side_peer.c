/* The peers that are libraries, "direct" and opencl-clang, and ocfe in opencl-clang's place. */
#include "../opencl-clang/interface.h"
#include "direct.h"
#include "recorder.h"
#include "side.h"
#include "util.h"

#include <dlfcn.h>
#include <string.h>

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

/* `prelude` may be NULL. */
static bool call_opencl_clang(attempt *work, const char *prelude, const char *driver_options)
{
    const uint32_t magic = 0x07230203;
    binary_result *result = NULL;
    const int status = opencl_clang_compile(work->source, &prelude, prelude != NULL,
                                            (const char *[]){RECORDED_PRELUDE}, NULL, 0,
                                            work->options, driver_options, "300", &result);
    if (!result)
        return false;
    work->output_bytes = result->methods->ir_size(result);
    const bool is_spirv = status == 0 && work->output_bytes >= sizeof magic &&
                          memcmp(result->methods->ir(result), &magic, sizeof magic) == 0;
    result->methods->release(result);
    return is_spirv;
}

static bool run_opencl_clang(const side *self, attempt *work)
{
    return call_opencl_clang(work, NULL, self->options);
}

/* What Intel's compiler passes. It lists features only for OpenCL C 3.0. */
#define WITH_FEATURES "-cl-std=CL3.0"
static char *intel_prelude, *intel_options, *intel_options_with_features;

/* NULL if ocloc is missing. */
static char *record_options(const char *options)
{
    const bool is_recorded = run_ocloc(BUILD_DIR "/lib/libocfe-bench-recorder.so",
                                       SOURCE_DIR "/docs/examples/blur.cl", options);
    return is_recorded ? read_text(RECORDED_OPTIONS) : NULL;
}

static bool open_as_intel(const side *self)
{
    intel_options = record_options("");
    intel_options_with_features = record_options(WITH_FEATURES);
    if (!intel_options || !intel_options_with_features)
        return false;
    intel_prelude = read_text(RECORDED_PRELUDE);
    /* Debian's opencl-clang is only unpacked, so the loader would not find what it needs. */
    static const char *const needed[] = {OCLOC_DIR "/lib/libLLVM-14.so.1",
                                         OCLOC_DIR "/lib/libclang-cpp.so.14",
                                         OCLOC_DIR "/lib/libLLVMSPIRVLib.so.14"};
    for (size_t i = 0; self->peer && i < COUNT_OF(needed); i++)
        if (!dlopen(needed[i], RTLD_NOW))
            return false;
    return open_opencl_clang(self);
}

static bool run_as_intel(const side *self, attempt *work)
{
    (void)self;
    return call_opencl_clang(work, intel_prelude,
                             strstr(work->options, WITH_FEATURES) ? intel_options_with_features
                                                                  : intel_options);
}

const side_methods direct_methods = {.open = open_direct, .run = run_direct};
const side_methods opencl_clang_methods = {.open = open_opencl_clang, .run = run_opencl_clang};
const side_methods as_intel_methods = {.open = open_as_intel, .run = run_as_intel};
