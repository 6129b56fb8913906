/* Writes programs of a given shape and size. */
#include "rows.h"
#include "util.h"

#include <stdio.h>
#include <stdlib.h>

/* `salt` makes the program differ from all others. */
typedef void generator(FILE *out, unsigned size, unsigned salt);

static FILE *create(const char *path)
{
    FILE *file = fopen(path, "we");
    if (!file)
        die("cannot create %s", path);
    return file;
}

static void kernels(FILE *out, unsigned size, unsigned salt)
{
    for (unsigned i = 0; i < size; i++)
        fprintf(out,
                "kernel void add%u(global float *a, global float *b, global float *c) {\n"
                "    size_t i = get_global_id(0);\n"
                "    c[i] = a[i] + %u.0f * b[i];\n"
                "}\n",
                i, salt + i);
}

static void masks(FILE *out, unsigned size, unsigned salt)
{
    fprintf(out,
            "#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable\n"
            "kernel void vote(global uint *a) {\n"
            "    size_t i = get_global_id(0);\n"
            "    sub_group_mask m = sub_group_mask_ballot(a[i] > %u);\n"
            "    a[i] = sub_group_mask_count(sub_group_mask_shl(m, %u));\n"
            "}\n",
            salt, size);
}

static void complex_product(FILE *out, unsigned size, unsigned salt)
{
    fprintf(out,
            "#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n"
            "kernel void product(global cfloat *a) {\n"
            "    size_t i = get_global_id(0);\n"
            "    a[i] = work_group_reduce_mul(a[i] + CMPLXF(%u.0f, %u.0f));\n"
            "}\n",
            salt, size);
}

static void statements(FILE *out, unsigned size, unsigned salt)
{
    fputs("kernel void steps(global uint *a) {\n    uint x = a[get_global_id(0)];\n", out);
    for (unsigned i = 0; i < size; i++)
        fprintf(out, i % 4 ? "    x = x * 3 + a[%u];\n" : "    if (x & 1) x ^= %u;\n", salt + i);
    fputs("    a[0] = x;\n}\n", out);
}

static void includes(FILE *out, unsigned size, unsigned salt)
{
    for (unsigned i = 0; i < size; i++) {
        char *path = text_of("%s/%u-%u.h", scratch_folder(), salt, i);
        FILE *header = create(path);
        fprintf(header, "#pragma once\nuint step%u(uint x) { return x * 3 + %u; }\n", i, salt);
        fclose(header);
        fprintf(out, "#include \"%s\"\n", path);
        free(path);
    }
    fputs("kernel void steps(global uint *a) {\n", out);
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "    *a = step%u(*a);\n", i);
    fputs("}\n", out);
}

static void table(FILE *out, unsigned size, unsigned salt)
{
    fputs("constant uint table[] = {\n", out);
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "%uu,\n", (salt + i) * 2654435761U);
    fputs("};\nkernel void look_up(global uint *a) { *a = table[*a]; }\n", out);
}

static void cxx_small(FILE *out, unsigned size, unsigned salt)
{
    fprintf(out,
            "template <class T> T scaled(T x, T by) { return fma(x, by, T(%u)); }\n"
            "kernel void add(global float *a, global float *b, global float *c) {\n"
            "    auto i = get_global_id(0);\n"
            "    c[i] = a[i] + scaled(b[i], %u.0f);\n"
            "}\n",
            size, salt);
}

/* Each kernel instantiates the header's templates for a size of its own. */
static void cxx_templates(FILE *out, unsigned size, unsigned salt)
{
    char *header = read_text(SOURCE_DIR "/tools/bench/fields.clcpp");
    fputs(header, out);
    free(header);
    for (unsigned i = 0; i < size; i++)
        fprintf(out,
                "kernel void relax%u(global float *a) {\n"
                "    fields::relax<%u>(a, %u.0f);\n"
                "}\n",
                i, 2 + salt % 3 + i, salt);
}

row_set rows_generate(shape kind, unsigned size, size_t count)
{
    static const struct {
        const char *name;
        generator *write;
        const char *options;
    } shapes[] = {
        [SHAPE_SMALL] = {"small", kernels, ""},
        [SHAPE_MASKS] = {"masks", masks, ""},
        [SHAPE_COMPLEX] = {"complex", complex_product, ""},
        [SHAPE_KERNELS] = {"kernels", kernels, ""},
        [SHAPE_STATEMENTS] = {"statements", statements, ""},
        [SHAPE_INCLUDES] = {"includes", includes, ""},
        [SHAPE_TABLE] = {"table size", table, ""},
        [SHAPE_CXX_SMALL] = {"C++, small", cxx_small, "-cl-std=CLC++2021"},
        [SHAPE_CXX_TEMPLATES] = {"C++, templates", cxx_templates, "-cl-std=CLC++2021"},
    };
    static unsigned salt = 2;
    char *options = text_of("%s", shapes[kind].options);
    row_set set = {.name = shapes[kind].name};
    for (size_t i = 0; i < count; i++, salt++) {
        char *path = text_of("%s/%u.cl", scratch_folder(), salt);
        FILE *out = create(path);
        shapes[kind].write(out, size, salt);
        if (fclose(out) != 0)
            die("cannot write %s", path);
        BUFFER_PUSH(&set.rows, corpus_row, {path, options});
    }
    return set;
}
