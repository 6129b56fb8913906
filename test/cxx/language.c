/* How C++ for OpenCL is chosen, what it refuses, and how it follows the device and the pragmas. */
#include "spirv/objects.h"
#include "support/deps.h"
#include "support/text.h"

#include <string.h>

#define CXX "-cl-std=CLC++"
#define KERNEL(body) " kernel void k(global int *o) { " body " }"

static ocfe_result *build_named(const char *name, const char *options, const ocfe_device *device)
{
    static const char source[] = "#ifdef __OPENCL_CPP_VERSION__\n"
                                 "static_assert(__OPENCL_CPP_VERSION__ == EXPECTED);\n"
                                 "#elif EXPECTED\n#error OpenCL C\n#endif";
    ocfe_request request = request_for(source, options, device);
    request.source_name = name;
    return build_request(&request);
}

static void the_option_or_the_suffix_chooses_the_version(void **state)
{
    (void)state;
    static const char *const choices[][2] = {{"k.cl", "-DEXPECTED=100 -cl-std=CLC++"},
                                             {"k.cl", "-DEXPECTED=100 -cl-std=clc++"},
                                             {"k.cl", "-DEXPECTED=100 -cl-std=clc++1.0"},
                                             {"k.cl", "-DEXPECTED=202100 -cl-std=CLC++2021"},
                                             {"k.cl", "-DEXPECTED=0 -cl-std=CLC++ -cl-std=CL3.0"},
                                             {"k.clcpp", "-DEXPECTED=100"},
                                             {"k.clcpp", "-DEXPECTED=202100 -cl-std=clc++2021"},
                                             {"k.clcpp", "-DEXPECTED=0 -cl-std=CL1.2"},
                                             {"a.clcpp/k.cl", "-DEXPECTED=0"}};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        ocfe_result *result = build_named(choices[i][0], choices[i][1], NULL);
        expect_status(result, OCFE_OK);
        ocfe_result_free(result);
    }
}

static void the_device_must_have_the_extension(void **state)
{
    (void)state;
    ocfe_device *device = generic_device_with("-cl_ext_cxx_for_opencl");
    expect_build("", CXX "2021", device, OCFE_ERROR_OPTIONS, "needs cl_ext_cxx_for_opencl");
    ocfe_result *result = build_named("k.clcpp", NULL, device);
    expect_status(result, OCFE_ERROR_OPTIONS);
    expect_log(result, "a .clcpp file needs cl_ext_cxx_for_opencl");
    ocfe_result_free(result);
    ocfe_device_free(device);

    device = generic_device_with("-__opencl_c_generic_address_space");
    expect_build("", CXX, device, OCFE_ERROR_OPTIONS, "needs __opencl_c_generic_address_space");
    result = build_named("k.clcpp", "-DEXPECTED=202100", device);
    expect_status(result, OCFE_OK);
    ocfe_result_free(result);
    ocfe_device_free(device);
}

static void what_cannot_run_is_a_located_error(void **state)
{
    (void)state;
    static const char *const refusals[][2] = {
        {"struct A { virtual int f(); };", "virtual functions"},
        {"struct A {}; struct B : virtual A {};" KERNEL("B b;"), "virtual base"},
        {"struct A { int f(); };" KERNEL("auto f = &A::f;"), "address of function"},
        {KERNEL("throw 1;"), "exceptions disabled"},
        {KERNEL("new int;"), "'default new' is not supported"},
        {"thread_local int x;", "thread-local"},
        {KERNEL("^{}();"), "blocks support disabled"},
        {"template <class T> kernel void k(int) {}", "cannot be used in a template"},
        {"template <class T> struct A { T x; A(const A &); }; kernel void k(A<int> a) {}",
         "cannot be used as the type of a kernel parameter"},
        {"struct A { int x; A() {} }; A a[2];", "'a' needs a constant initialiser"},
        {"namespace n { constant float root = sqrt(2.f); }", "'root' needs a constant"},
        {"int f(); struct A { static inline int v = f(); };", "'v' needs a constant"},
        {"int f(); template <class T> T v = f();" KERNEL("*o = v<int>;"), "'v' needs a constant"},
        {"struct A { ~A() {} } a;", "'a' has a destructor"},
        {"struct A { ~A() {} };" KERNEL("[] { static A a; }();"), "'a' has a destructor"},
        {"__attribute__((constructor)) void f() {}", "constructor and destructor functions"},
        {"template <class T> T f(T n) { return n ? f(n - 1) : 1; }" KERNEL("*o = f(*o);"),
         "leads back to 'int f<int>(int)'"},
        {"struct A { int f() global; };" KERNEL("((global A *)o)->f();"),
         "'A::f() global' is called but never defined"},
        {"#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\n"
         "int f(); int g();" KERNEL("*o = (*o ? f : g)();"),
         "function pointers"},
        {"template <class T> T f(T x) { return sub_group_mask_count(x); }" KERNEL("f(1);"),
         "'sub_group_mask_count' needs '#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask"},
        {KERNEL("int cons = 1; conj(cons);"), "'conj' needs '#pragma OPENCL EXTENSION"},
        {"#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n"
         "template <class T> void f(T z) { sqrt(z); }" KERNEL("f(cfloat());"),
         "not defined for complex values"}};
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        ocfe_result *result = build_source(refusals[i][0], CXX " -w", NULL);
        expect_status(result, OCFE_ERROR_SOURCE);
        expect_log(result, refusals[i][1]);
        size_t count = 0;
        assert_true(ocfe_result_diagnostics(result, &count)->position.line > 0);
        ocfe_result_free(result);
    }
}

static void every_kind_of_lookup_sees_only_the_devices_built_ins(void **state)
{
    (void)state;
    static const char *const sources[] = {
        KERNEL("sub_group_ballot(1);"), KERNEL("::sub_group_ballot(1);"),
        "using ::sub_group_ballot;",
        "template <class T> void f(T x) { sub_group_ballot(x); }" KERNEL("f(1);"),
        "struct A {}; void sub_group_ballot(A);" KERNEL("sub_group_ballot(1);")};
    static const char detects[] =
        "template <class T, class = void> constexpr bool has = false;\n"
        "template <class T> constexpr bool has<T, decltype(void(sub_group_ballot(T())))> = true;\n"
        "static_assert(has<int> == EXPECTED);";
    ocfe_device *device = generic_device_with("-cl_khr_subgroup_ballot");
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        expect_build(sources[i], CXX " -w", NULL, OCFE_OK, "");
        expect_build(sources[i], CXX, device, OCFE_ERROR_SOURCE, "cl_khr_subgroup_ballot");
    }
    expect_build(detects, CXX " -DEXPECTED=true", NULL, OCFE_OK, "");
    expect_build(detects, CXX " -DEXPECTED=false", device, OCFE_OK, "");
    ocfe_device_free(device);
}

#define HALF_TEMPLATE                                                                              \
    "template <class T> T twice(T x) { return fabs(x) * 2; }\n"                                    \
    "kernel void k(global half *h) { *h = twice(*h); }\n"

static void an_instance_has_the_pragmas_of_its_template(void **state)
{
    (void)state;
    static const char *const sources[] = {
        HALF_TEMPLATE, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" HALF_TEMPLATE
                       "#pragma OPENCL EXTENSION cl_khr_fp16 : disable\n"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        ocfe_request request = request_for(sources[i], CXX, NULL);
        request.pragmas = OCFE_PRAGMAS_STRICT;
        ocfe_result *result = build_request(&request);
        expect_status(result, i ? OCFE_OK : OCFE_ERROR_SOURCE);
        ocfe_result_free(result);
    }
}

/* What libc++'s <type_traits> asks of a compiler. */
static void a_library_of_traits_may_name_function_pointers(void **state)
{
    (void)state;
    ocfe_request request =
        request_for("#include <stddef.h>\n"
                    "#ifdef __cl_clang_function_pointers\n"
                    "#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\n"
                    "#endif\n"
                    "namespace std { using ::size_t; using ::ptrdiff_t; using ::max_align_t; }\n"
                    "template <class T> struct result { size_t first; int last; };\n"
                    "template <class R> struct result<R (*)()> {};\n"
                    "static_assert(offsetof(result<int>, last) == sizeof(std::size_t) && WRAPPED);",
                    CXX, NULL);
    request.headers = &(ocfe_header){"stddef.h", "#include_next <stddef.h>\n#define WRAPPED 1", 0};
    request.header_count = 1;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    ocfe_result_free(result);
}

static void kernels_are_reflected_with_their_cxx_types(void **state)
{
    (void)state;
    ocfe_module *module = reflect_binary(take_binary(build_source(
        "template <class T, int N> struct row { T cell[N]; };\n"
        "enum class mode : char { fast };\n"
        "namespace solver { kernel void step(row<float, 3> a, global row<row<int, 2>, 2> *b,\n"
        "                                    global const int &c, mode d) {} }",
        CXX, NULL)));
    const ocfe_kernel *kernel = ocfe_module_kernel_at(module, 0);
    assert_string_equal(kernel->name, "step");
    assert_int_equal(kernel->arg_count, 4);
    assert_string_equal(kernel->args[0].type_name, "row<float, 3>");
    assert_int_equal(kernel->args[0].size, 12);
    assert_string_equal(kernel->args[1].type_name, "row<row<int, 2>, 2>*");
    assert_int_equal(kernel->args[2].address_space, OCFE_ADDRESS_GLOBAL);
    assert_string_equal(kernel->args[3].name, "d");
    assert_int_equal(kernel->args[3].size, 1);
    ocfe_module_free(module);
}

int main(void)
{
    deps_require("tools");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_option_or_the_suffix_chooses_the_version),
        cmocka_unit_test(the_device_must_have_the_extension),
        cmocka_unit_test(what_cannot_run_is_a_located_error),
        cmocka_unit_test(every_kind_of_lookup_sees_only_the_devices_built_ins),
        cmocka_unit_test(an_instance_has_the_pragmas_of_its_template),
        cmocka_unit_test(a_library_of_traits_may_name_function_pointers),
        cmocka_unit_test(kernels_are_reflected_with_their_cxx_types)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
