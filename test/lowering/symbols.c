/* Which definition serves a name that has a weak one, or that is also a built-in's. */
#include "spirv/objects.h"
#include "support/deps.h"
#include "support/runtime.h"

static buffer object(const char *source)
{
    return compile_object(source, NULL, NULL);
}

static const char weak_defaults[] =
    "__attribute__((weak)) int scale(int x) { return x * 10; }\n"
    "__attribute__((weak)) constant int offset = 100;\n"
    "kernel void k(global int *p) { p[0] = scale(p[1]); p[1] = offset; }";

static void a_weak_definition_gives_way(void **state)
{
    (void)state;
    static const char strong[] = "int scale(int x) { return x * 7; } constant int offset = 5;";
    static const char weak_again[] = "__attribute__((weak)) int scale(int x) { return x * 10; }";
    expect_run(take_binary(LINK(NULL, object(weak_defaults))), (int[]){20, 100, 3, 4});
    expect_run(take_binary(LINK(NULL, object(weak_defaults), object(weak_again))),
               (int[]){20, 100, 3, 4});
    expect_run(take_binary(LINK(NULL, object(strong), object(weak_defaults))),
               (int[]){14, 5, 3, 4});
    buffer library = take_binary(LINK("-create-library", object(weak_defaults)));
    expect_run(take_binary(LINK(NULL, library, object(strong))), (int[]){14, 5, 3, 4});
}

/* bit_reverse comes from ocfe's library on the generic device, and sqrt from the driver. */
static void a_declared_overload_is_another_objects_or_else_the_built_in(void **state)
{
    (void)state;
    static const char caller[] =
        "__attribute__((overloadable)) float sqrt(float x);\n"
        "__attribute__((overloadable)) uchar bit_reverse(uchar x);\n"
        "kernel void k(global int *p) {\n"
        "    p[0] = sqrt((float)p[3]) + 0.5f; p[1] = bit_reverse((uchar)p[1]); }";
    static const char own[] =
        "__attribute__((overloadable)) float sqrt(float x) { return 42; }\n"
        "__attribute__((overloadable)) uchar bit_reverse(uchar x) { return 9; }";
    expect_run(take_binary(LINK(NULL, object(caller), object(own))), (int[]){42, 9, 3, 4});
    expect_run(take_binary(LINK(NULL, object(caller))), (int[]){2, 64, 3, 4});
    expect_run(take_binary(build_source(caller, NULL, NULL)), (int[]){2, 64, 3, 4});
}

static void long_long_passes_between_objects(void **state)
{
    (void)state;
    expect_run(
        take_binary(LINK(NULL, object("long long square(long long x) { return x * x; }"),
                         object("long long square(long long x); kernel void k(global int *p) {"
                                "    p[0] = square((long long)p[2] << 40) >> 80; }"))),
        (int[]){9, 2, 3, 4});
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weak_definition_gives_way),
        cmocka_unit_test(a_declared_overload_is_another_objects_or_else_the_built_in),
        cmocka_unit_test(long_long_passes_between_objects)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
