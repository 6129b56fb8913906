/* The driver's own header, and -include. */
#include "host/harness.h"
#include "support/build.h"

#include <string.h>

static const ocfe_header PRELUDE = {
    "driver/prelude.h",
    "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
    "#pragma OPENCL EXTENSION cl_nobody_knows : enable\n"
    "typedef size_t uintptr_t; typedef struct { double weight; } __attribute__((packed)) ray;\n"
    "#define OVERLOAD(type, name) type __attribute__((overloadable)) name(type value);\n"
    "OVERLOAD(double, sin) OVERLOAD(double, native_log) OVERLOAD(int, vendor_twice)\n"
    "int vendor_base(void), vendor_other(void);\n"
    "int vendor_used_here(const char text[sizeof \";}\"]);\n"
    "static inline int vendor_inline(void) { int unused; return vendor_used_here(0); }\n"
    "#if LEVEL > 1\n"
    "#define VENDOR_LEVEL high\n"
    "#else\n"
    "#define VENDOR_LEVEL low\n"
    "#endif\n"
    "#define vendor_alias vendor_twice\n",
    0};

static ocfe_result *compile_with(const ocfe_header *prelude, const char *source,
                                 const char *options)
{
    ocfe_request request = request_for(source, options, NULL);
    request.prelude = prelude;
    request.output = OCFE_OUTPUT_ASSEMBLY;
    ocfe_result *result = NULL;
    ocfe_compile(shared_compiler(), &request, &result);
    return result;
}

/* Frees the result. */
static void expect_symbol(ocfe_result *result, const char *symbol)
{
    expect_status(result, OCFE_OK);
    assert_string_equal(ocfe_result_log(result), "");
    if (!strstr(ocfe_result_binary(result, &(size_t){0}), symbol))
        fail_msg("the module lacks %s", symbol);
    ocfe_result_free(result);
}

static void it_leaves_no_trace_in_a_program_that_does_not_use_it(void **state)
{
    (void)state;
    const char *source = "kernel void k(global float *o) { *o = sin(o[1]) + __LINE__; }";
    ocfe_result *plain = compile_with(NULL, source, "-Wall -Werror");
    ocfe_result *result = compile_with(&PRELUDE, source, "-Wall -Werror");
    expect_status(result, OCFE_OK);
    expect_same_binary(plain, result);
    size_t count = 1;
    ocfe_result_directives(result, &count);
    assert_int_equal(count, 0);
    count = 1;
    ocfe_result_extensions(result, &count);
    assert_int_equal(count, 0);
    ocfe_result_free(plain);
    ocfe_result_free(result);
}

static void its_functions_are_found_however_they_are_named(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"int f(void) { return vendor_twice(1); }", "\"_Z12vendor_twicei\" Import"},
        {"int f(void) { return vendor_alias(1); }", "\"_Z12vendor_twicei\" Import"},
        {"#define V(x) vendor_##x\nint f(void) { return V(twice)(1); }", "\"_Z12vendor_twicei\""},
        {"int f(void) { return vendor_other(); }", "\"vendor_other\" Import"},
        {"int f(void) { return vendor_inline(); }", "\"vendor_used_here\" Import"},
        {"double f(ray r) { return native_log(r.weight); }", "\"_Z10native_logd\" Import"},
        {"float f(float x) { return native_log(x); }", " native_log %"},
        {"double f(double x) { return sin(x); }", "OpExtInst %double"},
        {"#include \"driver/prelude.h\"\nint f(ray r) { return 1; }", "\"f\" Export"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_symbol(compile_with(&PRELUDE, rows[i][0], ""), rows[i][1]);
}

static void it_follows_the_macros_of_each_build(void **state)
{
    (void)state;
    const char *source = "void VENDOR_LEVEL(void) {}";
    expect_symbol(compile_with(&PRELUDE, source, "-DLEVEL=2"), "\"high\"");
    expect_symbol(compile_with(&PRELUDE, source, "-DLEVEL=2 -ULEVEL"), "\"low\"");
    expect_symbol(compile_with(&PRELUDE, source, "-DLEVEL=NEXT -DNEXT=2"), "\"high\"");
    expect_symbol(compile_with(&PRELUDE, source, "-DLEVEL=NEXT -DNEXT=1"), "\"low\"");
    expect_symbol(compile_with(&PRELUDE, source, "-DLEVEL=NEXT"), "\"low\"");
}

static void it_follows_the_files_that_it_includes(void **state)
{
    (void)state;
    const ocfe_header prelude = {"prelude.h", "#include <name.h>", 0};
    put_file("name.h", "#define NAME first");
    expect_symbol(compile_with(&prelude, "void NAME(void) {}", "-I."), "\"first\"");
    put_file("name.h", "#define NAME second");
    expect_symbol(compile_with(&prelude, "void NAME(void) {}", "-I."), "\"second\"");
}

static void errors_have_their_own_places(void **state)
{
    (void)state;
    const struct {
        const ocfe_header *prelude;
        const char *source, *says;
    } rows[] = {{&PRELUDE, "\nint f(void) { return vendor_twice(); }", "<source>:2:35: error"},
                {&PRELUDE, "\nint f(void) { return vendor_twice(); }", "driver/prelude.h:5:"},
                {&(ocfe_header){"bad.h", "\n\n#error no\n", 0}, "", "bad.h:3:2: error: no"},
                {&(ocfe_header){"bad.h", "\n\nint x[;", 0}, "", "bad.h:3:"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ocfe_result *result = compile_with(rows[i].prelude, rows[i].source, "");
        expect_status(result, OCFE_ERROR_SOURCE);
        expect_log(result, rows[i].says);
        ocfe_result_free(result);
    }
}

static void include_reads_headers_and_files_in_order(void **state)
{
    (void)state;
    put_file("first.h", "#error the request's header comes first");
    put_file("second one.h", "#define NAME JOIN(START, _b)");
    ocfe_request request = request_for(
        "kernel void NAME(void) {}", "-include first.h -include \"second one.h\" -DSTART=a", NULL);
    request.source_name = "elsewhere/k.cl";
    request.headers =
        &(ocfe_header){"first.h", "#define PASTE(a, b) a##b\n#define JOIN(a, b) PASTE(a, b)", 0};
    request.header_count = 1;
    request.output = OCFE_OUTPUT_ASSEMBLY;
    expect_symbol(build_request(&request), "\"a_b\"");

    expect_build("", "-include missing.h", NULL, OCFE_ERROR_SOURCE, "'missing.h' file not found");
    expect_build("", "-include", NULL, OCFE_ERROR_OPTIONS, "'-include' needs a value");
    expect_build("", "-include \"a\\\"b\"", NULL, OCFE_ERROR_OPTIONS, "cannot name 'a\"b'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_leaves_no_trace_in_a_program_that_does_not_use_it),
        cmocka_unit_test(its_functions_are_found_however_they_are_named),
        cmocka_unit_test(it_follows_the_macros_of_each_build),
        SCRATCH_TEST(it_follows_the_files_that_it_includes),
        cmocka_unit_test(errors_have_their_own_places),
        SCRATCH_TEST(include_reads_headers_and_files_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
