/* The parser of build options. */
#include "options/options.h"

#include "device/device.h"
#include "support/build.h"

#include <string.h>

static build_options parse(const char *text, ocfe_call call)
{
    build_options options;
    buffer error = {0};
    if (options_parse(text, "", call, device_generic(), &options, &error) != OCFE_OK)
        fail_msg("%s: %s", text, buffer_text(&error));
    return options;
}

static void expect_refusal(const char *text, ocfe_call call, const ocfe_device *device,
                           const char *cause)
{
    build_options options;
    buffer error = {0};
    const ocfe_status status = options_parse(text, "", call, device, &options, &error);
    if (status != OCFE_ERROR_OPTIONS || !strstr(buffer_text(&error), cause))
        fail_msg("%s: status %d, \"%s\"", text, status, buffer_text(&error));
    options_free(&options);
    buffer_free(&error);
}

static void values_are_unquoted(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"-DA", "A"},
        {"\t-D\nA=1 ", "A=1"},
        {"-D \"A=(2 + 3)\"", "A=(2 + 3)"},
        {"-DA=\"-g -w\"", "A=-g -w"},
        {"-DA=\\\"text\\\"", "A=\"text\""},
        {"\"-DA=\\\"a\\\\n b\\\"\"", "A=\"a\\n b\""},
        {"-D 'A=1 + 2'", "A=1 + 2"},
        {"-DA='1 + 2'", "A=1 + 2"},
        {"-DA='x'", "A='x'"},
        {"-DA=' '", "A=' '"},
        {"-DA='\\n'", "A='\\n'"},
        {"-DA=f('\"','\\'')", "A=f('\"','\\'')"},
        {"-DF(x,y)=x*y", "F(x,y)=x*y"},
        {"-D \"A=1\n#error\"", "A=1"},
        {"-I/home/o'brien", "/home/o'brien"},
        {"-I'a b'", "a b"},
        {"-I a\\ b", "a b"},
        {"-I a\\b", "a\\b"},
        {"-I \"no such dir-g\"", "no such dir-g"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        build_options options = parse(cases[i][0], OCFE_CALL_BUILD);
        const size_t macros = BUFFER_COUNT(&options.macros, option_macro);
        assert_int_equal(macros + BUFFER_COUNT(&options.include_dirs, const char *), 1);
        assert_string_equal(macros ? BUFFER_ITEMS(&options.macros, option_macro)->text
                                   : *BUFFER_ITEMS(&options.include_dirs, const char *),
                            cases[i][1]);
        assert_false(options.debug);
        options_free(&options);
    }
}

static void macros_and_warnings_keep_their_order(void **state)
{
    (void)state;
    build_options options = parse("-DA -Werror -U A -Wno-error=unused -DA=2", OCFE_CALL_COMPILE);
    const option_macro *macros = BUFFER_ITEMS(&options.macros, option_macro);
    assert_int_equal(BUFFER_COUNT(&options.macros, option_macro), 3);
    assert_true(!macros[0].undefine && macros[1].undefine && !macros[2].undefine);
    assert_string_equal(macros[2].text, "A=2");
    assert_string_equal(BUFFER_ITEMS(&options.warnings, const char *)[0], "error");
    assert_string_equal(BUFFER_ITEMS(&options.warnings, const char *)[1], "no-error=unused");
    options_free(&options);
}

static void options_imply_others(void **state)
{
    (void)state;
    build_options options = parse("-cl-fast-relaxed-math", OCFE_CALL_LINK);
    assert_true(options.finite_math_only && options.unsafe_math && options.no_signed_zeros &&
                options.mad_enable && options.denorms_are_zero);
    options_free(&options);
    options = parse("-cl-unsafe-math-optimizations -O3 -O0", OCFE_CALL_BUILD);
    assert_true(options.opt_disable && options.mad_enable && !options.finite_math_only);
    assert_int_equal(options.language, 120);
    options_free(&options);
    options = parse("-O0 -O2 -cl-std=CL1.0 -cl-std=CL3.1 -cl-no-subgroup-ifp", OCFE_CALL_BUILD);
    assert_false(options.opt_disable);
    assert_int_equal(options.language, 310);
    options_free(&options);
}

static void all_else_is_refused_by_name(void **state)
{
    (void)state;
    static const char *const unknown[] = {"-Xclang",
                                          "-mllvm",
                                          "-include",
                                          "-fplugin=x",
                                          "@file",
                                          "-Wl,-x",
                                          "-Wp,-MD,x",
                                          "-Wa,x",
                                          "-O4",
                                          "-gline",
                                          "-x",
                                          "-cl-std=CL2.1",
                                          "-cl-std=CLC++2",
                                          "-cl-std=",
                                          "-cl-mad",
                                          "-",
                                          "k.cl",
                                          "-D",
                                          "-I",
                                          "-create-library"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        expect_refusal(unknown[i], OCFE_CALL_BUILD, device_generic(), unknown[i]);
    expect_refusal("-D -g", OCFE_CALL_BUILD, device_generic(), "macro name");
    expect_refusal("-D1x", OCFE_CALL_BUILD, device_generic(), "macro name");
    expect_refusal("-UA=1", OCFE_CALL_BUILD, device_generic(), "macro name");
    expect_refusal("-I \"open", OCFE_CALL_BUILD, device_generic(), "quote");
    expect_refusal("-DA", OCFE_CALL_LINK, device_generic(), "only valid when compiling");
    expect_refusal("-enable-link-options", OCFE_CALL_LINK, device_generic(), "-create-library");
}

static void the_device_must_have_what_is_asked(void **state)
{
    (void)state;
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_builtin("opencl-1.2", &device, NULL), OCFE_OK);
    expect_refusal("-cl-std=CL2.0", OCFE_CALL_BUILD, device, "device lacks");
    expect_refusal("-cl-fp32-correctly-rounded-divide-sqrt", OCFE_CALL_BUILD, device,
                   "needs a device");
    ocfe_device_free(device);
}

static void a_driver_can_step_through_options(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        ocfe_option_kind kind;
    } expected[] = {{"-D  \"A=-g -w\"", OCFE_OPTION_PREPROCESSOR},
                    {"-cl-nv-verbose", OCFE_OPTION_UNKNOWN},
                    {"-Werror", OCFE_OPTION_WARNING},
                    {"-cl-std=CL2.0", OCFE_OPTION_CODE},
                    {"\"-cl-no-signed-zeros\"", OCFE_OPTION_CODE_OR_LINK},
                    {"-create-library", OCFE_OPTION_LINK},
                    {"-I\"open -g", OCFE_OPTION_PREPROCESSOR}};
    buffer all = {0};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        buffer_printf(&all, " \t%s", expected[i].text);
    const char *rest = all.data;
    ocfe_option option;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_true(ocfe_option_next(&rest, &option));
        assert_int_equal(option.kind, expected[i].kind);
        assert_int_equal(option.length, strlen(expected[i].text));
        assert_memory_equal(option.text, expected[i].text, option.length);
    }
    assert_false(ocfe_option_next(&rest, &option));
    buffer_free(&all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_unquoted),
        cmocka_unit_test(macros_and_warnings_keep_their_order),
        cmocka_unit_test(options_imply_others),
        cmocka_unit_test(a_driver_can_step_through_options),
        cmocka_unit_test(all_else_is_refused_by_name),
        cmocka_unit_test(the_device_must_have_what_is_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
