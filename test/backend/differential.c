/* Generated kernels give the same results through ocfe as plain C does on the host.
 *
 *     test_differential [COUNT [FIRST_SEED]]
 *
 * Kernels are built in batches; one that fails stays in the build folder. They run on Intel's
 * runtime only, since PoCL's work-group passes do not finish on control flow this tangled. */
#include "backend/generator.h"
#include "backend/modules.h"
#include "support/case.h"
#include "support/deps.h"
#include "support/runtime.h"

#include <dlfcn.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define DIALECT_DIR CASES_DIR "/differential"

enum {
    BATCH = 25,
    INPUTS = 6,
    OPTIMISED_EVERY = 16
};

typedef cl_ulong results[BATCH][INPUTS];

static const cl_ulong inputs[INPUTS] = {0, 1, 0xffffffff, 0x123456789abcdef, UINT64_MAX, 1UL << 63};
static unsigned kernel_total = 300;
static unsigned first_seed = 1;

/* Each result replaces its input. */
static void write_batch(const char *path, unsigned seed)
{
    FILE *out = fopen(path, "w");
    assert_non_null(out);
    fputs("#include \"dialect.h\"\n", out);
    for (unsigned i = 0; i < BATCH; i++)
        generate_kernel(out, seed + i);
    fputs("ENTRY void batch(GLOBAL ulong *data, uint inputs) {\n", out);
    for (unsigned i = 0; i < BATCH; i++)
        fprintf(out, "for (uint i = 0; i < inputs; i++, data++) *data = kernel_%u(*data);\n",
                seed + i);
    fputs("}\n", out);
    assert_int_equal(fclose(out), 0);
}

static void run_on_host(char *path, results data)
{
    char *library = NULL;
    assert_true(asprintf(&library, "%s.so", path) > 0);
    char *const arguments[] = {HOST_COMPILER, "-w", "-shared", "-fPIC", "-I" DIALECT_DIR,
                               "-xc",         path, "-o",      library, NULL};
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    void *loaded = dlopen(library, RTLD_NOW);
    assert_non_null(loaded);
    void (*batch)(results, cl_uint) = dlsym(loaded, "batch");
    batch(data, INPUTS);
    dlclose(loaded);
    unlink(library);
    free(library);
}

static void run_through_ocfe(const char *path, unsigned number, results data)
{
    test_case file = case_load(path);
    const char *options =
        number % 3 ? "-w -I \"" DIALECT_DIR "\"" : "-w -cl-std=CL2.0 -g -I \"" DIALECT_DIR "\"";
    ocfe_request request = request_for(file.source, options, NULL);
    request.max_spirv_version = number % 5 ? 0 : 100;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    assert_true(is_complete(result));
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    /* The optimiser is slow, but only it acts on a promise that the module wrongly makes. */
    runtime_program *program = (number % OPTIMISED_EVERY ? runtime_load_unoptimised : runtime_load)(
        RUNTIME_INTEL, spirv, bytes);
    assert_true(RUNTIME_RUN(program, "batch", RUNTIME_ITEMS(1),
                            RUNTIME_BUFFER(data, sizeof(results)), RUNTIME_VALUE(cl_uint, INPUTS)));
    runtime_unload(program);
    ocfe_result_free(result);
    case_free(&file);
}

static unsigned count_differences(unsigned seed)
{
    char *path = NULL;
    assert_true(asprintf(&path, "%s/test/differential-%u.cl", BUILD_DIR, seed) > 0);
    write_batch(path, seed);
    results expected;
    results actual;
    for (unsigned i = 0; i < BATCH; i++)
        memcpy(expected[i], inputs, sizeof inputs);
    memcpy(actual, expected, sizeof actual);
    run_on_host(path, expected);
    run_through_ocfe(path, seed / BATCH, actual);
    unsigned differences = 0;
    for (unsigned i = 0; i < BATCH; i++) {
        assert_memory_not_equal(expected[i], inputs, sizeof inputs);
        if (memcmp(actual[i], expected[i], sizeof inputs) != 0) {
            print_error("%s: kernel_%u differs\n", path, seed + i);
            differences++;
        }
    }
    if (!differences)
        unlink(path);
    free(path);
    return differences;
}

static void kernels_agree_with_the_host(void **state)
{
    (void)state;
    unsigned differences = 0;
    for (unsigned done = 0; done < kernel_total; done += BATCH)
        differences += count_differences(first_seed + done);
    assert_int_equal(differences, 0);
}

int main(int argc, char **argv)
{
    deps_require("tools");
    deps_require("intel");
    if (argc > 1)
        kernel_total = (unsigned)strtoul(argv[1], NULL, 10);
    if (argc > 2)
        first_seed = (unsigned)strtoul(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(kernels_agree_with_the_host)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
