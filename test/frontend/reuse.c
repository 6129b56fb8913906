/* One worker builds programs that differ a little in their header and options, and so leaves out
 * the bodies that it has checked. Another never does. All that they report must be the same. */
#include "support/buffer.h"
#include "support/build.h"

#include <stdlib.h>
#include <string.h>

enum {
    PROGRAMS = 2500,
    MOST_FORMS = 12,
    /* A part takes one of its other forms once in this many programs. */
    RARITY = 20
};

typedef const char *const forms[MOST_FORMS];

static forms option_parts[] = {
    {"", "-w", "-Werror", "-Wno-division-by-zero", "-g", "-cl-single-precision-constant"},
    {"", "-cl-std=CL1.1", "-cl-std=CL2.0", "-cl-std=CL3.0"},
    {"-DSHIFT=3", "-DSHIFT=40", "-DSHIFT=x", "", "-DSHIFT=2.0f"},
    {"", "-DBRANCH", "-DLEVEL=2", "-Dlocal_name=7", "-Dreturn=", "-Dfirst_second=(", "-Dmax=min",
     "-Dcalled_late=plain"}};

static forms preamble_parts[] = {
    {"", "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", "#pragma OPENCL FP_CONTRACT OFF\n",
     "#pragma clang diagnostic ignored \"-Wdivision-by-zero\"\n", "#pragma pack(1)\n",
     "#pragma clang diagnostic warning \"-Wunused-function\"\n", "constant double early = 1;\n",
     "typedef int local_name;\n", "\n\n"}};

static forms header_parts[] = {
    {"typedef int word;\n", "typedef float word;\n", "typedef int4 word;\n", "#define word uint\n"},
    {"typedef struct node node;\n"},
    {"#include \"guarded.h\"\n", ""},
    {"struct node { int key; char tag; };\n", "", "struct node { float key; };\n",
     "struct node { char tag; int key; };\n"},
    {"enum { DIVISOR = 2 };\n", "enum { DIVISOR = 0 };\n", "constant int DIVISOR = 0;\n",
     "constant int DIVISOR = 5;\n"},
    {"#define SCALE(x) ((x) * FACTOR)\n#define FACTOR 3\n", "#define SCALE(x) ((x) / 0)\n",
     "#define SCALE(x) ((x) * FACTOR)\n", "#define SCALE(x) ((x) * FACTOR)\n#define FACTOR 4\n"},
    {"#define JOIN_(a, b) a##b\n#define JOIN(a, b) JOIN_(a, b)\n"},
    {"static int called_late(int x);\n", "int called_late(int);\n", "",
     "__attribute__((deprecated)) static int called_late(int x);\n"},
    {"static int plain(int x) { const int local_name = x + 1; return local_name * 2; }\n",
     "static int plain(int x) { const int local_name = x + 2; return local_name * 2; }\n",
     "static int plain(int x) { const int local_name = x + 1; local_name * 2; }\n",
     "static int plain(int x, int y) { const int local_name = x + 1; return local_name * 2; }\n",
     "int plain(int x) { const int local_name = x + 1; return local_name * 2; }\n"},
    {"inline int typed(int x) { const word w = x; return (int)(w << SHIFT) / DIVISOR; }\n"},
    {"int member(int x) { node n = {x}; return n.key % 7 + (int)sizeof(char[sizeof n - 7]); }\n"},
    {"static int scaled(int x) { return SCALE(plain(x)) + max(x, 4) + called_late(x); }\n"},
    {"static int pasted(int x) { const int JOIN(JOIN(first_, second), _third) = x; return 1; }\n"},
    {"static int chosen(int x) {\n#ifdef BRANCH\n  x /= 0;\n#elif LEVEL > 1\n  x = nothing;\n"
     "#endif\n#pragma unroll\n  for (int i = 0; i < 3; i++) x += i;\n  return x;\n}\n",
     "#ifndef BRANCH\nstatic int chosen(int x) {\n#else\nstatic int chosen(int x) { x /= 0;\n"
     "#endif\n  return x + x + x + x + x + x;\n}\n",
     "static int chosen(int x) {\n#define FROM_BODY 1\n  return x + __COUNTER__ + 1;\n}\n",
     "static int chosen(int x) { return x + x + x + x + x / (__LINE__ - 15); }\n",
     "static int chosen(int x) { return x + x + x + x + x +\n#include \"guarded.h\"\n1; }\n",
     "static int chosen(int x) { extern int outside(float); return x + x + x; }\n"},
    {"static int real(int x) { const float y = x; return (int)(y * y + 0.25f); }\n",
     "static int real(int x) { const float y = x; return (int)(y * y + 0.25); }\n",
     "static int real(int x) { const half y = x; return (int)(y * y + 0.25f); }\n",
     "static int real(int x) {\n#pragma OPENCL FP_CONTRACT OFF\n float y = x; return y * y + 1; "
     "}\n",
     "static int real(int x) { const float _Complex y = x; const float r = y; return r; }\n"},
    {"static int grouped(int x) { return x + (int)get_local_id(0) + (int)get_group_id(0); }\n",
     "static int grouped(int x) { return x + (int)get_sub_group_size() + popcount(x); }\n",
     "static int grouped(int x) { local long *p = 0; return x + (int)atom_inc(p); }\n"},
    {"__attribute__((overloadable)) static int twin(long x) { return (int)x; }\n"
     "__attribute__((overloadable)) static int twin(int x) { return twin((long)x) + 2 * x; }\n",
     "__attribute__((overloadable)) static int twin(int x) { return sizeof twin((char)x) + x; }\n"},
    {"static void tidy(int *x) { *x = 0; *x += 1; *x += 2; *x += 3; *x += 4; }\n"},
    {"static int called_late(int x) { return x * x + x * x * x + x * x * x * x; }\n", "",
     "static int called_late(int y) { return y * y + y * y * y + y * y * y * y; }\n"}};

static forms source_parts[] = {
    {"", "#undef FACTOR\n#define FACTOR 9\n", "#pragma OPENCL FP_CONTRACT OFF\n",
     "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", "typedef float local_name;\n",
     "#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n", "#pragma pack(1)\n",
     "extern int typed(int);\n", "static int plain(int x) { return x; }\n", "int outside(int);\n",
     "int other(int) __asm__(\"member\");\n"},
    {"", "__attribute__((noinline)) static int plain(int);\n", "#define plain(x) (x)\n",
     "__attribute__((overloadable)) static int twin(char x) { return 1; }\n",
     "__attribute__((deprecated)) int member(int);\n"},
    {"#include \"guarded.h\"\n", "#undef GUARD\n"},
    {"kernel void k(global int *o) {\n"},
    {"", "o[0] = plain(o[0]);\n", "o[0] = plane(o[0]);\n", "o[0] = other(o[0]);\n"},
    {"", "int c __attribute__((cleanup(tidy))) = 1;\n", "o[1] = FROM_BODY + __COUNTER__;\n",
     "o[1] = vload_half(0, (global half *)o);\n", "o[1] = get_sub_group_size();\n",
     "o[1] = (double)o[2] / 3;\n"}};

static const char *const callees[] = {"plain",  "typed", "member",  "scaled", "pasted",
                                      "chosen", "real",  "grouped", "twin"};

static void write_parts(unsigned *seed, forms *parts, size_t count, const char *after, buffer *text)
{
    for (size_t i = 0; i < count; i++) {
        size_t choices = 1;
        while (choices < MOST_FORMS && parts[i][choices])
            choices++;
        /* The more forms a part has, the more often it must change to show them all. */
        const bool changes = (size_t)rand_r(seed) % (2 * RARITY) < choices;
        buffer_printf(text, "%s%s", parts[i][changes ? (size_t)rand_r(seed) % choices : 0], after);
    }
}

static void expect_same_report(const ocfe_result *first, const ocfe_result *second)
{
    size_t count = 0;
    size_t other_count = 0;
    const ocfe_extension_use *some = ocfe_result_extensions(first, &count);
    const ocfe_extension_use *others = ocfe_result_extensions(second, &other_count);
    assert_int_equal(count, other_count);
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(some[i].name, others[i].name);
        assert_int_equal(some[i].used, others[i].used);
        assert_int_equal(some[i].first_use.line, others[i].first_use.line);
        assert_int_equal(some[i].first_use.column, others[i].first_use.column);
    }
    ocfe_result_directives(first, &count);
    ocfe_result_directives(second, &other_count);
    assert_int_equal(count, other_count);
}

typedef ocfe_status (*entry_point)(ocfe_compiler *, const ocfe_request *, ocfe_result **);

/* Gives the status of both. */
static ocfe_status expect_same_result(entry_point call, const ocfe_request *request,
                                      ocfe_compiler *reusing, ocfe_compiler *fresh)
{
    ocfe_result *quick = NULL;
    ocfe_result *plain = NULL;
    const ocfe_status status = call(fresh, request, &plain);
    assert_int_not_equal(status, OCFE_ERROR_INTERNAL);
    if (call(reusing, request, &quick) != status ||
        strcmp(ocfe_result_log(quick), ocfe_result_log(plain)) != 0)
        fail_msg("%s\n%s\n%s\nWith reuse:\n%s\nWithout:\n%s", request->options,
                 request->header_count ? request->headers[0].text : "", request->source,
                 ocfe_result_log(quick), ocfe_result_log(plain));
    if (status == OCFE_OK && request->output == OCFE_OUTPUT_SPIRV)
        expect_same_binary(quick, plain);
    expect_same_report(quick, plain);
    ocfe_result_free(quick);
    ocfe_result_free(plain);
    return status;
}

static ocfe_status compare_builds(unsigned *seed, ocfe_compiler *reusing, ocfe_compiler *fresh)
{
    buffer options = {0};
    buffer header = {0};
    buffer source = {0};
    write_parts(seed, option_parts, COUNT_OF(option_parts), " ", &options);
    write_parts(seed, header_parts, COUNT_OF(header_parts), "", &header);
    write_parts(seed, preamble_parts, COUNT_OF(preamble_parts), "", &source);
    buffer_append_text(&source, rand_r(seed) % 4 ? "#include \"shared.h\"\n" : header.data);
    write_parts(seed, source_parts, COUNT_OF(source_parts), "", &source);
    for (int calls = rand_r(seed) % 3; calls; calls--)
        buffer_printf(&source, "o[3] = %s(o[3]);\n",
                      callees[(size_t)rand_r(seed) % COUNT_OF(callees)]);
    buffer_append_text(&source, "}\n");

    ocfe_request request = request_for(source.data, options.data, NULL);
    const ocfe_header headers[] = {{"shared.h", header.data, 0},
                                   {"guarded.h", "#ifndef GUARD\n#define GUARD\n#endif\n", 0}};
    request.headers = headers;
    request.header_count = COUNT_OF(headers);
    request.validate = false;
    request.pragmas = rand_r(seed) % 8 ? OCFE_PRAGMAS_OPTIONAL : OCFE_PRAGMAS_STRICT;
    request.output = rand_r(seed) % 8 ? OCFE_OUTPUT_SPIRV : OCFE_OUTPUT_NONE;
    const entry_point call = rand_r(seed) % 4 ? ocfe_build : ocfe_compile;
    const ocfe_status status = expect_same_result(call, &request, reusing, fresh);
    buffer_free(&options);
    buffer_free(&header);
    buffer_free(&source);
    return status;
}

/* A body that could not be parsed late is never left out again, so workers are replaced often. */
static void reuse_gives_what_a_fresh_build_gives(void **state)
{
    (void)state;
    ocfe_compiler *fresh = compiler_bypassing("leave_out_body");
    size_t built = 0;
    for (unsigned seed = 1, done = 0; done < PROGRAMS;) {
        ocfe_compiler *reusing = compiler_bypassing("");
        for (int i = 0; i < 25; i++, done++)
            built += compare_builds(&seed, reusing, fresh) == OCFE_OK;
        ocfe_compiler_free(reusing);
    }
    ocfe_compiler_free(fresh);
    assert_in_range(built, PROGRAMS / 4, PROGRAMS * 3 / 4);
}

#define UNCALLED "static int third(int x) { const double y = x; return (int)(y / 3); }"

static void a_body_may_become_the_first_use_of_an_extension(void **state)
{
    (void)state;
    static const char *const sources[] = {"constant double early = 1;\n" UNCALLED, "\n" UNCALLED};
    ocfe_compiler *fresh = compiler_bypassing("leave_out_body");
    ocfe_compiler *reusing = compiler_bypassing("");
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const ocfe_request request = request_for(sources[i], "-w", NULL);
        assert_int_equal(expect_same_result(ocfe_build, &request, reusing, fresh), OCFE_OK);
    }
    ocfe_compiler_free(reusing);
    ocfe_compiler_free(fresh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reuse_gives_what_a_fresh_build_gives),
        cmocka_unit_test(a_body_may_become_the_first_use_of_an_extension)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
