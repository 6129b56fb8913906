/* The sides and the features that can be timed. */
#include "side.h"

#include "util.h"

#include <string.h>

#define UNDECLARED "-Dget_global_id=undeclared"
/* With these, the least devices take the rows of the features' races. */
#define CHECK "-fsyntax-only --ext=+cl_khr_fp64,+cl_khr_subgroups,+cl_khr_int64_base_atomics "
#define WITH_CONSTANT "-Dget_global_id(d)=(get_global_id(d)+__spirv_SpecConstant(1,0))"
#define OPENCL_FEATURES "build,compile,link,-g,failing"
#define OPENCL_CLANG "-emit-spirv -triple spir64-unknown-unknown"
#define DROP_IN BUILD_DIR "/lib/libocfe_opencl_clang.so"
#define INTELS_OPENCL_CLANG OCLOC_DIR "/lib/libopencl-clang.so.14"
#define CLANG                                                                                      \
    "-x cl -cl-std=CL1.2 -c -fgnu89-inline -O2 -Xclang -disable-llvm-passes "                      \
    "-Xclang -disable-lifetime-markers "

static const feature features[] = {
    {"build", "", {0}, STEP_BUILD},
    {"compile", "-c", {0}, STEP_COMPILE},
    {"link", "", {0}, STEP_LINK},
    {"reflect", "--reflect=reflection.json", {0}, STEP_REFLECT},
    {"specialise", WITH_CONSTANT " --specialize=1=4", {.options = WITH_CONSTANT}, STEP_SPECIALIZE},
    {"-E", "-E", {.output = OCFE_OUTPUT_PREPROCESSED}, STEP_BUILD},
    {"-S", "-S", {.output = OCFE_OUTPUT_ASSEMBLY}, STEP_BUILD},
    {"-fsyntax-only", "-fsyntax-only", {.output = OCFE_OUTPUT_NONE}, STEP_BUILD},
    {"-g", "-g", {.options = "-g"}, STEP_BUILD},
    {"strict", "--pragmas=strict", {.pragmas = OCFE_PRAGMAS_STRICT}, STEP_BUILD},
    {"validate", "--validate", {.validate = true}, STEP_BUILD},
    {"strip", "--strip", {.strip = true}, STEP_BUILD},
    {"--c-array", "--c-array=module", {0}, STEP_COMMAND},
    {"cmake", "--c-array=module -MF module.d --dependency-style=cmake", {0}, STEP_COMMAND},
    {"1 device", CHECK "--device=opencl-3.0", {0}, STEP_COMMAND},
    {"4 devices",
     CHECK "--device=opencl-1.2 --device=opencl-2.0 --device=opencl-3.0 "
           "--device=opencl-3.1",
     {0},
     STEP_COMMAND},
    {"failing", UNDECLARED, {.options = UNDECLARED}, STEP_FAIL},
};

static const side sides[] = {
    {"ocfe", &library_methods, .feature = features},
    {"ocfe-in-process", &library_methods, .feature = features, .in_process = true},
    {"ocfe-cached", &library_methods, .feature = features, .cached = true},
    {"cli", &cli_methods, BUILD_DIR "/bin/ocfe-compile", .feature = features},
    {"cli-cached", &cli_methods, BUILD_DIR "/bin/ocfe-compile", .feature = features,
     .cached = true},
    {"layer", &opencl_methods, BUILD_DIR "/lib/libocfe_layer.so", .feature = features,
     .features = OPENCL_FEATURES},
    {"driver", &opencl_methods, "", .feature = features, .features = OPENCL_FEATURES},
    {"direct", &direct_methods, BUILD_DIR "/lib/libocfe-bench-direct.so", .peer = true},
    {"opencl-clang-2026", &opencl_clang_methods,
     BUILD_DIR "/deps/intel/lib/intel-ocl-cpu/libcommon_clang.so", OPENCL_CLANG, .peer = true},
    {"opencl-clang-15", &opencl_clang_methods, "libopencl-clang.so.15",
     OPENCL_CLANG " -no-opaque-pointers", .peer = true},
    {"clang-15", &clang_and_translator_methods, "clang-15",
     CLANG "--target=spir64 -emit-llvm -Xclang -no-opaque-pointers", .peer = true},
    {"clang-22", &clang_methods, "clang-22", "-x cl -cl-std=CL1.2 -c --target=spirv64 -O0",
     .peer = true},
    {"ocfe-opencl-clang", &as_intel_methods, .program = DROP_IN},
    {"opencl-clang-14", &as_intel_methods, INTELS_OPENCL_CLANG, .peer = true},
    {"ocloc-ocfe", &ocloc_methods, .program = DROP_IN},
    {"ocloc", &ocloc_methods, INTELS_OPENCL_CLANG, .peer = true},
};

const side *side_at(size_t index)
{
    return index < COUNT_OF(sides) ? &sides[index] : NULL;
}

const feature *feature_at(size_t index)
{
    return index < COUNT_OF(features) ? &features[index] : NULL;
}

const side *side_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (strcmp(sides[i].name, name) == 0)
            return &sides[i];
    die("there is no side called '%s'", name);
}
