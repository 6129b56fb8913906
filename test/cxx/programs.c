/* C++ programs that a case's one file and two buffers cannot hold: several objects, and images. */
#include "spirv/objects.h"
#include "support/deps.h"
#include "support/runtime.h"

#define CXX "-cl-std=CLC++2021"

static buffer object(const char *source)
{
    return compile_object(source, CXX, NULL);
}

#define SHARED_HEADER                                                                              \
    "inline int next() { static int count; return ++count; }\n"                                    \
    "inline int first(int x) { static int kept = x; return kept; }\n"                              \
    "inline int total = 100;\n"                                                                    \
    "template <class T> struct pool {\n"                                                           \
    "    static T used;\n"                                                                         \
    "    static constexpr T sizes[2] = {10, 20};\n"                                                \
    "    T taken;\n"                                                                               \
    "    pool(int i) : taken(sizes[i]) { used += [this] { return taken; }(); }\n"                  \
    "    ~pool() { total++; }\n"                                                                   \
    "};\n"                                                                                         \
    "template <class T> T pool<T>::used = 1;\n"                                                    \
    "static int own() { return OWN; }\n"                                                           \
    "namespace { struct hidden { int get() { return OWN; } }; }\n"

static void inline_and_template_definitions_are_shared(void **state)
{
    (void)state;
    static const char helper[] =
        "#define OWN 1\n" SHARED_HEADER
        "int help(int x) { pool<int> p(0); first(x); return next() + own() + hidden().get(); }";
    static const char caller[] = "#define OWN 10\n" SHARED_HEADER "int help(int);\n"
                                 "kernel void k(global int *p) {\n"
                                 "    p[0] = help(p[2]) + own() + hidden().get();\n"
                                 "    { pool<int> q(1); }\n"
                                 "    p[1] = next(); p[2] = first(9);\n"
                                 "    p[3] = pool<int>::used * 1000 + total; }";
    const int expected[] = {23, 2, 3, 31102};
    expect_run(take_binary(LINK(NULL, object(helper), object(caller))), expected);
    buffer library = take_binary(LINK("-create-library", compile_object(helper, CXX " -g", NULL)));
    expect_run(take_binary(LINK(NULL, compile_object(caller, "-cl-std=CLC++ -g", NULL), library)),
               expected);
}

#define CLASSES                                                                                    \
    "struct base { int value; base(int); base(const base &); ~base(); base twice() const; };\n"    \
    "template <class T> struct box { T get(); static T start; };\n"

static void members_and_instances_may_be_another_objects(void **state)
{
    (void)state;
    static const char definitions[] = CLASSES
        "base::base(int v) : value(v) {} base::base(const base &b) : value(b.value + 1) {}\n"
        "base::~base() {} base base::twice() const { return base(value * 2); }\n"
        "template <class T> T box<T>::get() { return start; }\n"
        "template <class T> T box<T>::start = 7; template struct box<int>;";
    static const char caller[] =
        CLASSES "struct derived : base { base more; derived(int v) : base(v), more(twice()) {} };\n"
                "kernel void k(global int *p) {\n"
                "    derived d(p[3]); p[0] = d.more.value; p[1] = derived(d).value;\n"
                "    p[2] = box<int>().get(); p[3] = box<int>::start; }";
    expect_run(take_binary(LINK(NULL, object(caller), object(definitions))), (int[]){8, 5, 7, 7});
    expect_link_error(LINK(NULL, object(caller)), "undefined symbol 'base::twice() const'");
}

static void cxx_and_opencl_c_call_each_other(void **state)
{
    (void)state;
    static const char in_c[] =
        "typedef struct { int a; float4 b; } pair;\n"
        "global int bias = 5; pair swap(pair); kernel void k(global int *);\n"
        "__attribute__((overloadable)) int add(int x) { return x + bias; }\n"
        "int through(int x) { return swap((pair){1, x}).a; }";
    static const char in_cxx[] =
        "struct pair { int a; float4 b; };\n"
        "extern \"C\" { extern global int bias; int through(int);\n"
        "             pair swap(pair p) { return {int(p.b.w), float4(p.a)}; } }\n"
        "int add(int); float sqrt(float);\n"
        "kernel void k(global int *p) { p[0] = through(p[2]); p[1] = add(bias);\n"
        "                               p[2] = sqrt((float)p[3]) + .5f; }";
    expect_run(take_binary(LINK(NULL, compile_object(in_c, "-cl-std=CL2.0", NULL), object(in_cxx))),
               (int[]){3, 10, 2, 4});
}

static void images_and_samplers_pass_through_references_and_lambdas(void **state)
{
    (void)state;
    static const char source[] =
        "template <class I, class S> float at(I &&image, S &&sampler, int x) {\n"
        "    return read_imagef(image, sampler, int2{x, 0}).x; }\n"
        "kernel void k(read_only image2d_t image, sampler_t sampler, global float *out) {\n"
        "    out[0] = at(image, sampler, 0);\n"
        "    out[1] = [&](int x) { return read_imagef(image, sampler, int2{x, 0}).x; }(1);\n"
        "    out[2] = [=](int x) { return read_imagef(image, sampler, int2{x, 0}).y; }(1); }";
    for (runtime_id id = RUNTIME_INTEL; id <= RUNTIME_POCL; id++) {
        buffer module = take_binary(build_source(source, CXX, runtime_device(id)));
        runtime_program *program = runtime_load(id, module.data, module.size);
        float pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};
        float out[3] = {0};
        assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_IMAGE(pixels, 2),
                                RUNTIME_SAMPLER, RUNTIME_ARRAY(out)));
        assert_memory_equal(out, ((float[]){1, 5, 6}), sizeof out);
        runtime_unload(program);
        buffer_free(&module);
    }
}

static void classes_and_references_are_kernel_arguments(void **state)
{
    (void)state;
    static const char source[] =
        "struct nothing {};\n"
        "template <class T> struct line : nothing { T slope, start;\n"
        "    T operator()(T x) const { return slope * x + start; } };\n"
        "kernel void k(nothing, line<int> f, global int &out) { out = f(out); }";
    for (runtime_id id = RUNTIME_INTEL; id <= RUNTIME_POCL; id++) {
        buffer module = take_binary(build_source(source, CXX, runtime_device(id)));
        runtime_program *program = runtime_load(id, module.data, module.size);
        int out[] = {10};
        assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_VALUE(char, 0),
                                RUNTIME_VALUE(cl_int2, {{3, 4}}), RUNTIME_ARRAY(out)));
        assert_int_equal(out[0], 34);
        runtime_unload(program);
        buffer_free(&module);
    }
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inline_and_template_definitions_are_shared),
        cmocka_unit_test(members_and_instances_may_be_another_objects),
        cmocka_unit_test(cxx_and_opencl_c_call_each_other),
        cmocka_unit_test(images_and_samplers_pass_through_references_and_lambdas),
        cmocka_unit_test(classes_and_references_are_kernel_arguments)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
