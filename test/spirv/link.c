/* ocfe_compile and ocfe_link on ocfe's own objects. */
#include "objects.h"

#include "support/deps.h"
#include "support/runtime.h"
#include "support/validator.h"

#include <string.h>

static buffer object(const char *source)
{
    return compile_object(source, "-cl-std=CL2.0", NULL);
}

static void functions_variables_and_kernels_link_across_language_versions(void **state)
{
    (void)state;
    buffer caller =
        compile_object("typedef struct { char c; int i; } pair;\n"
                       "extern constant int table[], sparse[64];\n"
                       "pair swap(pair p); kernel void other(global int *p); int counted(void);\n"
                       "static __attribute__((noinline)) int helper(int x) { return x + 100; }\n"
                       "kernel void k(global int *p) {\n"
                       "    p[0] = helper(table[p[1]]) + sparse[p[0]];\n"
                       "    p[1] = swap((pair){5, 6}).i;\n"
                       "    other(p + 2);\n"
                       "    p[3] = counted() + get_global_id(0);\n"
                       "}",
                       "-cl-std=CL1.2", NULL);
    buffer callee =
        object("typedef struct { char c; int i; } pair;\n"
               "constant int table[] = {7, 8, 9}, sparse[64] = {0, 1000};\n"
               "global int counter = 41;\n"
               "static __attribute__((noinline)) int helper(int x) { return x * 2; }\n"
               "pair swap(pair p) { return (pair){p.i, p.c}; }\n"
               "int counted(void) { return ++counter; }\n"
               "kernel void other(global int *p) { p[get_global_id(0)] = helper(*p); }");
    buffer linked = take_binary(LINK(NULL, caller, callee));
    assert_int_equal(count_in_assembly(&linked, "BuiltIn GlobalInvocationId"), 1);
    assert_int_equal(count_in_assembly(&linked, "OpEntryPoint"), 2);
    expect_run(linked, (int[]){1109, 5, 6, 42});
}

static void a_fence_orders_the_copies_of_every_object(void **state)
{
    (void)state;
    static const char copies[] = "void between(void);\n"
                                 "kernel void k(global int *p) {\n"
                                 "    local int l[2];\n"
                                 "    event_t e = async_work_group_copy(l, p, 2, 0);\n"
                                 "    between();\n"
                                 "    e = async_work_group_copy(p + 2, l, 2, e);\n"
                                 "    wait_group_events(1, &e);\n"
                                 "}";
    buffer plain = take_binary(LINK(NULL, object(copies), object("void between(void) {}")));
    assert_int_equal(count_in_assembly(&plain, "OpGroupWaitEvents"), 1);
    buffer_free(&plain);

    buffer library = take_binary(
        LINK("-create-library",
             object("void between(void) { async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE); }")));
    buffer fenced = take_binary(LINK(NULL, object(copies), library));
    assert_int_equal(count_in_assembly(&fenced, "OpGroupWaitEvents"), 3);
    expect_run(fenced, (int[]){1, 2, 1, 2});
}

static void a_library_keeps_exports_and_imports(void **state)
{
    (void)state;
    buffer library =
        take_binary(LINK("-create-library -enable-link-options",
                         object("int b(int), c(int); int a(int x) { return b(x) + c(x); }"),
                         object("int c(int); int b(int x) { return c(x) * 10; }")));
    assert_true(validator_accepts_object(library.data, library.size));
    assert_int_equal(count_in_assembly(&library, "\"c\" Import"), 1);
    assert_int_equal(count_in_assembly(&library, " Export"), 2);
    buffer program = object("int a(int); int c(int x) { return x + 1; }\n"
                            "kernel void k(global int *p) { p[0] = a(p[3]); }");
    expect_run(take_binary(LINK("-cl-fast-relaxed-math", library, program)), (int[]){55, 2, 3, 4});
}

static void an_executable_drops_what_no_kernel_uses(void **state)
{
    (void)state;
    buffer linked = take_binary(
        LINK(NULL, object("kernel void k(global int *p) { *p = 1; }"),
             object("double nowhere(double); double unused(double x) { return nowhere(x); }")));
    assert_true(validator_accepts(linked.data, linked.size));
    assert_int_equal(count_in_assembly(&linked, "Float64"), 0);
    assert_int_equal(count_in_assembly(&linked, "Export"), 0);
    buffer_free(&linked);
}

static void self_referring_and_incomplete_structs_link(void **state)
{
    (void)state;
#define NODE "typedef struct node { int value; global struct node *next; } node;\n"
    buffer first = object(
        NODE "struct hidden; int sum(global node *n), peek(global struct hidden *h);\n"
             "global node tail = {20, 0}, head = {3, 0};\n"
             "kernel void k(global int *p) {\n"
             "    head.next = &tail; p[0] = sum(&head); p[1] = peek((global struct hidden *)p); }");
    buffer second = object(NODE "struct hidden { int a[4]; };\n"
                                "int sum(global node *n) { return n->value + n->next->value; }\n"
                                "int peek(global struct hidden *h) { return h->a[3]; }");
    expect_run(take_binary(LINK(NULL, first, second)), (int[]){23, 4, 3, 4});
}

static void inline_functions_of_a_shared_header_do_not_clash(void **state)
{
    (void)state;
#define TWICE "inline int twice(int x) { return 2 * x; }\n"
    buffer linked = take_binary(LINK(
        NULL, object(TWICE "int f(int); kernel void k(global int *p) { *p = twice(f(p[1])); }"),
        object(TWICE "int f(int x) { return twice(x) + 1; }")));
    expect_run(linked, (int[]){10, 2, 3, 4});
}

static void debug_information_survives(void **state)
{
    (void)state;
    buffer linked = take_binary(LINK(
        NULL,
        compile_object("int f(int);\nkernel void k(global int *p) { *p = f(p[2]); }", "-g", NULL),
        compile_object("int f(int x) {\n return x * x; }", "-g", NULL)));
    assert_true(count_in_assembly(&linked, "OpLine") >= 2);
    expect_run(linked, (int[]){9, 2, 3, 4});
}

#define USES(declaration, expression)                                                              \
    declaration "; kernel void k(global int *p) { *p = " expression "; }"

static void faults_name_their_symbol(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {USES("int f(void)", "f()"), "", "undefined symbol 'f', which first uses"},
        {USES("extern global int v", "v"), "", "undefined symbol 'v'"},
        {USES("int f(void)", "f()"), "static int f(void) { return 1; }", "undefined symbol 'f'"},
        {"int f(void) { return 1; }", "int f(void) { return 2; }",
         "duplicate symbol 'f': it is defined in both first and second"},
        {"global int v = 1;", "global int v = 1;", "duplicate symbol 'v'"},
        {"kernel void k(void) {}", "kernel void k(void) {}", "duplicate symbol 'k'"},
        {USES("int f(int)", "f(1)"), "int f(int a, int b) { return a; }",
         "mismatched symbol 'f': first and second differ in the number of parameters"},
        {USES("int f(int)", "f(1)"), "float f(int a) { return a; }", "the return type"},
        {USES("int f(int, int)", "f(1, 2)"), "int f(int a, long b) { return a; }", "parameter 2"},
        {USES("int f(global int *)", "f(p)"), "int f(local int *a) { return *a; }", "parameter 1"},
        {USES("struct s { int a; }; int f(struct s)", "f((struct s){1})"),
         "struct s { int a, b; }; int f(struct s v) { return v.b; }", "parameter 1"},
        {USES("extern global int v", "v"), "global float v = 1;", "mismatched symbol 'v'"},
        {USES("extern global int v[4]", "v[3]"), "global int v[2] = {1};", "differ in its type"},
        {USES("extern global int v", "v"), "constant int v = 1;", "its address space"},
        {USES("int v(void)", "v()"), "global int v = 1;", "a function or a variable"},
        {USES("extern global int f", "f"), "int f(void) { return 1; }", "a function or a variable"},
        {USES("int b(int); int a(int x) { return b(x); } int b(int)", "a(*p)"),
         "int a(int); int b(int x) { return x ? a(x - 1) : 0; }",
         "recursion: 'a' in first calls 'b' in second calls 'a'"},
        {USES("extern global void *global b; global void *global a = &b", "a != 0"),
         "extern global void *global a; global void *global b = &a;", "its own address"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_link_error(LINK(NULL, object(cases[i][0]), object(cases[i][1])), cases[i][2]);
}

static void pointees_are_compared_only_where_they_are_known(void **state)
{
    (void)state;
    static const char definition[] = "int f(global float *a) { return *a; }";
    ocfe_result *cast = LINK(NULL, object(USES("int f(global float *)", "f((global float *)p)")),
                             object(definition));
    expect_status(cast, OCFE_OK);
    ocfe_result_free(cast);
    if (strncmp(ocfe_version()->llvm, "15.", strlen("15.")) == 0)
        expect_link_error(
            LINK(NULL, object(USES("int f(global int *)", "f(p)")), object(definition)),
            "parameter 1");
}

static ocfe_device *derive(const char *changes)
{
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_derive(NULL, changes, &device, NULL), OCFE_OK);
    return device;
}

static void objects_must_suit_each_other_and_the_device(void **state)
{
    (void)state;
    ocfe_device_info info = OCFE_DEVICE_INFO_INIT;
    info.version = "OpenCL 1.2 test";
    info.address_bits = 32;
    ocfe_device *narrow = NULL;
    assert_int_equal(ocfe_device_create(&info, &narrow, NULL), OCFE_OK);
    const char *kernel = "kernel void k(global int *p) { *p = 1; }";
    expect_link_error(LINK(NULL, object("void f(void) {}"), compile_object(kernel, NULL, narrow)),
                      "second has 32-bit addresses");
    expect_link_error(LINK(NULL, compile_object(kernel, NULL, narrow)), "32-bit addresses");
    ocfe_device_free(narrow);

    ocfe_device *no_doubles = derive("-cl_khr_fp64");
    buffer doubles = object("kernel void k(global double *p) { *p += 1; }");
    expect_link_error(link_objects(NULL, no_doubles, &doubles, 1), "fp64");
    ocfe_device_free(no_doubles);
}

int main(void)
{
    runtime_require();
    deps_require("tools");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_variables_and_kernels_link_across_language_versions),
        cmocka_unit_test(a_fence_orders_the_copies_of_every_object),
        cmocka_unit_test(a_library_keeps_exports_and_imports),
        cmocka_unit_test(an_executable_drops_what_no_kernel_uses),
        cmocka_unit_test(self_referring_and_incomplete_structs_link),
        cmocka_unit_test(inline_functions_of_a_shared_header_do_not_clash),
        cmocka_unit_test(debug_information_survives),
        cmocka_unit_test(faults_name_their_symbol),
        cmocka_unit_test(pointees_are_compared_only_where_they_are_known),
        cmocka_unit_test(objects_must_suit_each_other_and_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
