/* libocfe_opencl_clang, called as a driver calls opencl-clang: through a link in another folder.
 * An argument names an installed copy to test instead. */
#include "opencl-clang/interface.h"
#include "host/harness.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    SUCCESS = 0,
    COMPILE_FAILURE = -15,
    INVALID_OPTIONS = -43
};

#define LINK "./libopencl-clang.so.14"
#define SPIRV "-emit-spirv "
#define WITH_DOUBLE "kernel void k(global double *o) { *o = 1; }\n"
#define ASSERTING(condition) "#if !(" condition ")\n#error\n#endif\n" KERNEL

static const char *library_path = BUILD_DIR "/lib/libocfe_opencl_clang.so";
static void *library;
static compile_fn *compile;
static check_options_fn *check_options;

static int load(void **state)
{
    if (enter_scratch(state) != 0 || symlink(library_path, LINK) != 0)
        return -1;
    library = dlopen(LINK, RTLD_NOW);
    if (!library)
        return -1;
    compile = (compile_fn *)dlsym(library, "Compile");
    check_options = (check_options_fn *)dlsym(library, "CheckCompileOptions");
    return compile && check_options ? 0 : -1;
}

/* Members that are NULL have ordinary values. */
typedef struct call {
    const char *source, *options, *driver_options, *version;
    const char *names[3], *headers[3];
} call;

static int run(call given, binary_result **result)
{
    unsigned count = 0;
    while (count < COUNT_OF(given.names) && given.names[count])
        count++;
    return compile(given.source ? given.source : KERNEL, given.headers, count, given.names, NULL, 0,
                   given.options, given.driver_options ? given.driver_options : SPIRV,
                   given.version ? given.version : "300", result);
}

/* The log must hold `text`; "" demands an empty log. */
static void check(int code, binary_result *result, int expected, const char *text)
{
    const char *log = result->methods->log(result);
    if (code != expected || (*text ? !strstr(log, text) : *log))
        fail_msg("expected %d and \"%s\", but got %d and:\n%s", expected, text, code, log);
    assert_int_equal(result->methods->ir_size(result) != 0, expected == SUCCESS);
    result->methods->release(result);
}

static void expect(call given, int expected, const char *text)
{
    binary_result *result = NULL;
    const int code = run(given, &result);
    check(code, result, expected, text);
}

static bool module_holds(call given, const char *text)
{
    binary_result *result = NULL;
    const int code = run(given, &result);
    const bool holds =
        code == SUCCESS && memmem(result->methods->ir(result), result->methods->ir_size(result),
                                  text, strlen(text)) != NULL;
    check(code, result, SUCCESS, "");
    return holds;
}

static void the_result_is_a_named_object(void **state)
{
    (void)state;
    binary_result *result = NULL;
    const call given = {"kernel void k(global const float4 *input) {}",
                        .options = "-s \"my kernels/a.cl\""};
    assert_int_equal(run(given, &result), SUCCESS);
    assert_int_equal(result->methods->ir_type(result), IR_TYPE_COMPILED_OBJECT);
    assert_string_equal(result->methods->ir_name(result), "my kernels/a.cl");
    ocfe_module *module = NULL;
    assert_int_equal(ocfe_module_reflect(result->methods->ir(result),
                                         result->methods->ir_size(result), &module, NULL),
                     OCFE_OK);
    result->methods->release(result);
    const ocfe_arg *argument = ocfe_module_find_kernel(module, "k")->args;
    assert_string_equal(argument->name, "input");
    assert_string_equal(argument->type_name, "float4*");
    ocfe_module_free(module);

    assert_int_equal(run((call){0}, NULL), SUCCESS);
    assert_null(dlsym(library, "ocfe_compile"));
}

static void objects_keep_their_imports_and_exports(void **state)
{
    (void)state;
    const call given = {.source = "int elsewhere(void);\nint unused_here(void) { return 1; }\n"
                                  "kernel void k(global int *o) { *o = elsewhere(); }"};
    assert_true(module_holds(given, "elsewhere"));
    assert_true(module_holds(given, "unused_here"));
}

static void faults_have_a_code_and_a_log(void **state)
{
    (void)state;
    expect((call){"\nint x = ;", .options = "-s a.cl"}, COMPILE_FAILURE, "a.cl:2:9: error");
    expect((call){.source = "#warning mind\n" KERNEL}, SUCCESS, "mind");
    expect((call){"#warning mind\n" KERNEL, .options = "-Werror"}, COMPILE_FAILURE, "mind");
    expect((call){.version = "3.0"}, INVALID_OPTIONS, "\"3.0\"");
    expect((call){.names = {"a.h"}}, COMPILE_FAILURE, "NULL");
    expect((call){.driver_options = SPIRV "-cl-ext=+nonsense"}, INVALID_OPTIONS, "nonsense");
    binary_result *result = NULL;
    const int code = compile(NULL, NULL, 0, NULL, NULL, 0, NULL, SPIRV, "300", &result);
    check(code, result, COMPILE_FAILURE, "NULL");
}

static void bitcode_is_refused(void **state)
{
    (void)state;
    expect((call){.driver_options = "-emit-llvm-bc"}, INVALID_OPTIONS, "'-emit-llvm-bc'");
    expect((call){.driver_options = SPIRV "-emit-llvm"}, INVALID_OPTIONS, "'-emit-llvm'");
    expect((call){.driver_options = ""}, INVALID_OPTIONS, "LLVM bitcode");
}

static void other_options_are_refused_by_name(void **state)
{
    (void)state;
    static const char *const refused[] = {
        "-cl-intel-nonsense",
        "-cl-std=CL9.9",
        "-triple x86_64",
        "-x c++",
        "-s",
        "-I",
        "stray",
        "-create-library",
        "-igc_opts",
        "-cl-ext=+cl_khr_fp64", /* only a driver can say that */
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        char unknown[64];
        expect((call){.options = refused[i]}, INVALID_OPTIONS, refused[i]);
        assert_false(check_options(refused[i], unknown, sizeof unknown));
        assert_string_equal(unknown, refused[i]);
    }
    expect((call){.driver_options = SPIRV "-load x.so"}, INVALID_OPTIONS, "-load");

    char few[7];
    assert_false(check_options("-a -w -b -c", few, sizeof few));
    assert_string_equal(few, "-a -b ");
    assert_false(check_options("-a", NULL, 0));
    assert_true(check_options(NULL, NULL, 0));
}

static void options_of_the_back_end_change_nothing(void **state)
{
    (void)state;
    static const char options[] = "-cl-intel-greater-than-4GB-buffer-required -igc_opts 'A=1, B=2' "
                                  "-cl-intel-num-thread-per-eu 4 -x spir -spir-std=1.2";
    assert_true(check_options(options, NULL, 0));
    binary_result *with = NULL, *without = NULL;
    assert_int_equal(run((call){.options = options}, &with), SUCCESS);
    assert_int_equal(run((call){0}, &without), SUCCESS);
    assert_int_equal(with->methods->ir_size(with), without->methods->ir_size(without));
    assert_memory_equal(with->methods->ir(with), without->methods->ir(without),
                        with->methods->ir_size(with));
    with->methods->release(with);
    without->methods->release(without);
}

static void options_have_their_effect(void **state)
{
    (void)state;
    expect((call){ASSERTING("A == 3 && B == 4 && __FAST_RELAXED_MATH__"),
                  .options = "-D A=\"1 + 2\" -cl-fast-relaxed-math",
                  .driver_options = SPIRV "-DB=4 -I. -fblocks -disable-llvm-optzns"},
           SUCCESS, "");
    assert_true(module_holds((call){.options = "-gline-tables-only -s lines.cl"}, "lines.cl"));
    assert_false(module_holds((call){.options = "-s lines.cl"}, "lines.cl"));
}

static void the_version_and_the_triple_make_the_device(void **state)
{
    (void)state;
    expect((call){ASSERTING("__OPENCL_VERSION__ == 210 && __OPENCL_C_VERSION__ == 120"),
                  .version = "210"},
           SUCCESS, "");
    expect(
        (call){"constant char a[sizeof(size_t) == 4 ? 1 : -1] = {0};", .options = "-triple spir"},
        SUCCESS, "");
    expect((call){"constant char a[sizeof(size_t) == 8 ? 1 : -1] = {0};",
                  .driver_options = SPIRV "-triple spir64-unknown-unknown"},
           SUCCESS, "");
    expect((call){.source = ASSERTING("__IMAGE_SUPPORT__")}, SUCCESS, "");
    expect((call){ASSERTING("!defined __IMAGE_SUPPORT__"),
                  .driver_options = SPIRV "-U__IMAGE_SUPPORT__"},
           SUCCESS, "");
}

static void extensions_change_in_order(void **state)
{
    (void)state;
    static const struct {
        const char *driver_options;
        bool has_double;
    } cases[] = {
        {SPIRV, false},
        {SPIRV "-cl-ext=-all,+cl_khr_fp64", true},
        {SPIRV "-cl-ext=+cl_khr_fp64,-all", false},
        {SPIRV "-cl-ext=+all", true},
        {SPIRV "-cl-ext=+all -cl-ext=-cl_khr_fp64", false},
        {SPIRV "-Dcl_khr_fp64=1", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect((call){WITH_DOUBLE, .driver_options = cases[i].driver_options},
               cases[i].has_double ? SUCCESS : COMPILE_FAILURE, cases[i].has_double ? "" : "fp64");
}

static void the_device_builds_more_than_a_driver_reports(void **state)
{
    (void)state;
    static const char generic[] = "kernel void k(global int *o) { generic int *p = o; *p = 1; }";
    expect((call){generic, .options = "-cl-std=CL2.0"}, SUCCESS, "");
    expect((call){generic, .options = "-cl-std=CL3.0"}, COMPILE_FAILURE, "generic");
    expect((call){generic, "-cl-std=CL3.0",
                  .driver_options = SPIRV "-cl-ext=+__opencl_c_generic_address_space"},
           SUCCESS, "");
    expect((call){"kernel void k(global uint4 *o) { *o = sub_group_ballot(1); }",
                  .driver_options = SPIRV "-cl-ext=+cl_khr_subgroup_ballot"},
           SUCCESS, "");
}

static void spirv_extensions_can_be_limited(void **state)
{
    (void)state;
    static const char source[] =
        "kernel void k(global uint *o) { *o = intel_sub_group_block_read(o); }";
#define INTEL SPIRV "-cl-ext=+cl_intel_subgroups,+cl_intel_spirv_subgroups,+cl_khr_subgroups "
    assert_true(module_holds((call){source, .driver_options = INTEL}, "SPV_INTEL_subgroups"));
    assert_false(module_holds(
        (call){source, .driver_options = INTEL "--spirv-ext=+all,-SPV_INTEL_subgroups"},
        "SPV_INTEL_subgroups"));
}

static void the_drivers_header_is_a_prelude(void **state)
{
    (void)state;
    call given = {"#include \"user.h\"\nkernel void k(global int *o) { *o = FROM_USER + own(); }",
                  .driver_options = SPIRV "-include driver.h", .names = {"user.h", "driver.h"},
                  .headers = {"#define FROM_USER FROM_DRIVER\n",
                              "#warning hidden\n#define FROM_DRIVER 1\nint own(void);\n"}};
    expect(given, SUCCESS, "");
    given.source = "int x = ;";
    expect(given, COMPILE_FAILURE, ":1:9: error");

    put_file("disk.h", "#define ON_DISK 1\n");
    expect((call){ASSERTING("ON_DISK"), .driver_options = SPIRV "-include disk.h"}, SUCCESS, "");
}

static void a_prelude_can_supply_what_ocfe_cannot_lower(void **state)
{
    (void)state;
#define MATRICES "cl_img_matrix_multiply"
    expect((call){ASSERTING("!defined " MATRICES), .driver_options = SPIRV "-D" MATRICES}, SUCCESS,
           "");
    const call given = {"kernel void k(global int *o) { *o = drivers_mad(); }",
                        .driver_options = SPIRV "-include driver.h -D" MATRICES,
                        .names = {"driver.h"},
                        .headers = {"#ifdef " MATRICES "\nint drivers_mad(void);\n#endif\n"}};
    assert_true(module_holds(given, "drivers_mad"));
}

/* Each thread has a device of its own, which shows in its kernels' names. */
static void *build_in_turn(void *argument)
{
    const size_t thread = (size_t)argument;
    size_t right = 0;
    for (int round = 0; round < 10; round++) {
        char options[128], name[32];
        (void)snprintf(options, sizeof options,
                       SPIRV "-cl-ext=+cl_test_%zu -DEXTENSION=cl_test_%zu -Dk=k_%zu_%d", thread,
                       thread, thread, round);
        (void)snprintf(name, sizeof name, "k_%zu_%d", thread, round);
        binary_result *result = NULL;
        right +=
            run((call){ASSERTING("EXTENSION"), .driver_options = options}, &result) == SUCCESS &&
            memmem(result->methods->ir(result), result->methods->ir_size(result), name,
                   strlen(name));
        result->methods->release(result);
    }
    return (void *)right;
}

static void threads_get_their_own_results(void **state)
{
    (void)state;
    pthread_t threads[6];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, build_in_turn, (void *)i), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *right = NULL;
        pthread_join(threads[i], &right);
        assert_int_equal((size_t)right, 10);
    }
}

static atomic_bool has_returned;

static void *kill_workers(void *unused)
{
    while (!has_returned) {
        usleep(100 * 1000);
        pid_t workers[MOST_CHILDREN];
        for (size_t i = list_children(workers); i-- > 0;)
            kill(workers[i], SIGKILL);
    }
    return unused;
}

static void a_crash_is_one_failed_build(void **state)
{
    (void)state;
    buffer endless = {0};
    buffer_printf(&endless, "#define A0\n");
    for (int i = 1; i <= 60; i++)
        buffer_printf(&endless, "#define A%d A%d A%d\n", i, i - 1, i - 1);
    buffer_printf(&endless, "A60\n");

    pthread_t killer;
    assert_int_equal(pthread_create(&killer, NULL, kill_workers, NULL), 0);
    binary_result *result = NULL;
    const int code = run((call){.source = buffer_text(&endless)}, &result);
    has_returned = true;
    pthread_join(killer, NULL);
    buffer_free(&endless);
    check(code, result, COMPILE_FAILURE, "signal");
    expect((call){0}, SUCCESS, "");
}

int main(int count, char **arguments)
{
    if (count > 1)
        library_path = arguments[1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_result_is_a_named_object),
        cmocka_unit_test(objects_keep_their_imports_and_exports),
        cmocka_unit_test(faults_have_a_code_and_a_log),
        cmocka_unit_test(bitcode_is_refused),
        cmocka_unit_test(other_options_are_refused_by_name),
        cmocka_unit_test(options_of_the_back_end_change_nothing),
        cmocka_unit_test(options_have_their_effect),
        cmocka_unit_test(the_version_and_the_triple_make_the_device),
        cmocka_unit_test(extensions_change_in_order),
        cmocka_unit_test(the_device_builds_more_than_a_driver_reports),
        cmocka_unit_test(spirv_extensions_can_be_limited),
        cmocka_unit_test(the_drivers_header_is_a_prelude),
        cmocka_unit_test(a_prelude_can_supply_what_ocfe_cannot_lower),
        cmocka_unit_test(threads_get_their_own_results),
        cmocka_unit_test(a_crash_is_one_failed_build),
    };
    return cmocka_run_group_tests(tests, load, leave_scratch);
}
