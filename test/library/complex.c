/* cl_ocfe_complex_algorithms on each runtime, against the host's complex arithmetic. The inputs
 * are such that every grouping of the operands gives the same result. */
#include "library/target.h"

#include <complex.h>
#include <math.h>
#include <string.h>

enum {
    MAX_ITEMS = 8192,
    RESULTS = 12,
    MAX_SCANNED = 1 << 17,
    TURNS = 2
};

typedef struct variant {
    target where;
    const char *type;
    bool is_sub_group;
    bool is_product;
    unsigned lanes; /* 0: the runtime's choice */
} variant;

typedef enum flavour {
    FINITE,
    ONE_INFINITY,
    ONE_NAN,
    NEGATIVE_ZEROS, /* which a product keeps unless it is padded with (1, 0) */
    FLAVOUR_COUNT
} flavour;

typedef struct trial {
    const variant *setup;
    runtime_program *program;
    runtime_range range;
    size_t items;
    flavour kind;
    float complex init;
} trial;

static float complex inputs[MAX_ITEMS];
static float complex results[MAX_ITEMS][RESULTS];
static float complex scans[MAX_SCANNED];
static double complex space[MAX_SCANNED];

static void make_inputs(trial *self, size_t count)
{
    static const float complex units[] = {1, -1, I, -I};
    for (size_t i = 0; i < count; i++)
        inputs[i] = self->kind == NEGATIVE_ZEROS ? CMPLXF(self->setup->is_product, -0.0F)
                                                 : units[next_random() % 4];
    self->init = self->kind == NEGATIVE_ZEROS ? CMPLXF(2, -0.0F) : CMPLXF(2, -1);
    for (int i = 0; count && i < 3 && self->kind == FINITE; i++)
        inputs[next_random() % count] = i ? CMPLXF(1, 1) : CMPLXF(0.5F, 0.5F);
    if (count && self->kind == ONE_INFINITY)
        inputs[next_random() % count] = CMPLXF(INFINITY, -INFINITY);
    if (count && self->kind == ONE_NAN)
        inputs[next_random() % count] = CMPLXF(NAN, NAN);
}

static bool same_part(float a, float b, bool with_sign)
{
    return (isnan(a) && isnan(b)) || (a == b && (!with_sign || signbit(a) == signbit(b)));
}

static bool is_infinite(float complex z)
{
    return isinf(crealf(z)) || isinf(cimagf(z));
}

static void expect(const trial *self, const char *what, size_t index, float complex found,
                   float complex wanted)
{
    const bool is_product = self->setup->is_product;
    /* The sign of a native sum of zeros is the runtime's affair. */
    const bool with_sign = self->kind == NEGATIVE_ZEROS &&
                           (is_product || (self->setup->where.base && !self->setup->is_sub_group));
    if (is_product && is_infinite(wanted)
            ? !is_infinite(found)
            : !same_part(crealf(found), crealf(wanted), with_sign) ||
                  !same_part(cimagf(found), cimagf(wanted), with_sign))
        fail_msg("%s %zu is (%g, %g), not (%g, %g), for flavour %d in %zu x %zu x %zu", what, index,
                 crealf(found), cimagf(found), crealf(wanted), cimagf(wanted), self->kind,
                 self->range.local[0], self->range.local[1], self->range.local[2]);
}

/* folded[0][i] is the fold of the first i values, and folded[1][i] that of `init` and them. */
static float complex folded[2][MAX_ITEMS + 1];

static void fold(const trial *self, const float complex *values, size_t count)
{
    folded[0][0] = self->setup->is_product;
    folded[1][0] = self->init;
    for (size_t i = 0; i < count; i++) {
        for (size_t with_init = 0; with_init < 2; with_init++) {
            const float complex before = folded[with_init][i];
            const float complex after =
                self->setup->is_product ? before * values[i] : before + values[i];
            folded[with_init][i + 1] = i || with_init ? after : values[0];
        }
    }
}

/* The members of the group that starts at item `first`, as the kernel reported them. */
static size_t group_size(const trial *self, size_t first)
{
    size_t size = 0;
    while (first + size < self->items &&
           crealf(results[first + size][0]) == crealf(results[first][0])) {
        assert_true(cimagf(results[first + size][0]) == (float)size);
        size++;
    }
    assert_true(size > 0);
    return size;
}

#define RUN(self, kernel, ...)                                                                     \
    memset(results, 0xFF, (self)->items * sizeof *results);                                        \
    assert_true(RUNTIME_RUN((self)->program, kernel, (self)->range, RUNTIME_ARRAY(inputs),         \
                            RUNTIME_BUFFER(results, (self)->items * sizeof *results),              \
                            RUNTIME_VALUE(cl_uint, RESULTS), __VA_ARGS__))

static void check_folds(trial *self)
{
    make_inputs(self, self->items);
    RUN(self, "folds", RUNTIME_VALUE(float complex, self->init), RUNTIME_VALUE(cl_int, TURNS));
    for (size_t first = 0, size = 0; first < self->items; first += size) {
        size = group_size(self, first);
        fold(self, inputs + first, size);
        for (size_t i = 0; i < size; i++) {
            const float complex wanted[] = {folded[0][size], folded[0][i + 1], folded[0][i],
                                            folded[1][size], folded[1][size],  folded[1][i + 1],
                                            folded[1][i]};
            for (size_t k = 0; k < COUNT_OF(wanted); k++)
                expect(self, "fold", k, results[first + i][1 + k], wanted[k]);
        }
    }
}

static void check_joint(trial *self, size_t length)
{
    make_inputs(self, length);
    fold(self, inputs, length);
    const size_t room = 1 + 4 * length * (self->setup->is_sub_group ? self->items : 1);
    RUN(self, "joint", RUNTIME_VALUE(float complex, self->init), RUNTIME_VALUE(cl_uint, length),
        RUNTIME_BUFFER(space, room * sizeof *space), RUNTIME_BUFFER(scans, room * sizeof *scans));
    for (size_t item = 0; item < self->items; item++) {
        expect(self, "joint reduction of", length, results[item][1], folded[0][length]);
        expect(self, "joint reduction, with init, of", length, results[item][2], folded[1][length]);
        assert_true(crealf(results[item][3]) == (float)(4 * length));
        const float complex *scan = scans + (size_t)crealf(results[item][0]) * 4 * length;
        for (size_t i = 0; cimagf(results[item][0]) == 0 && i < 4 * length; i++) {
            const size_t form = i / length;
            expect(self, "joint scan", form, scan[i], folded[form / 2][i % length + 1 - form % 2]);
        }
    }
}

static void check_moves(trial *self)
{
    const size_t step = 3;
    const size_t source =
        self->setup->is_sub_group ? self->range.local[0] > 1 : self->items * 2 / 3;
    const size_t plane = self->range.local[0] * self->range.local[1];
    for (size_t i = 0; i < self->items; i++)
        inputs[i] = CMPLXF(i % 1000, i / 1000 + 1);
    RUN(self, "moves", RUNTIME_VALUE(cl_uint, source), RUNTIME_VALUE(cl_uint, step));
    for (size_t first = 0, size = 0; first < self->items; first += size) {
        size = group_size(self, first);
        for (size_t i = 0; i < size; i++) {
            const size_t lanes[] = {0,        source,   source, source, i / 2, i ^ step,
                                    i - step, i + step, i - 1,  i + 1,  i + 1};
            const size_t items[] = {0, source, source, source, source % plane, source};
            const size_t *from = self->setup->is_sub_group ? lanes : items;
            for (size_t k = 0; k < (from == lanes ? COUNT_OF(lanes) : COUNT_OF(items)); k++)
                if (from[k] < size)
                    expect(self, "move", k, results[first + i][1 + k], inputs[first + from[k]]);
        }
    }
}

static void set_shape(trial *self, const size_t shape[3])
{
    memcpy(self->range.global, shape, sizeof self->range.global);
    memcpy(self->range.local, shape, sizeof self->range.local);
    self->items = shape[0] * shape[1] * shape[2];
}

static void check_size(trial *self, size_t size)
{
    set_shape(self, (size_t[]){size, 1, 1});
    self->kind = FINITE;
    check_folds(self);
    check_joint(self, self->setup->is_sub_group ? 19 : size + 3);
    if (self->setup->is_product)
        check_moves(self);
}

static void check_shape(trial *self, const size_t shape[3])
{
    set_shape(self, shape);
    for (self->kind = 0; self->kind < FLAVOUR_COUNT; self->kind++) {
        check_folds(self);
        const size_t longest = self->setup->is_sub_group ? 75 : 2 * self->items + 3;
        const size_t lengths[] = {0, 1, 3, longest};
        for (size_t i = 0; i < COUNT_OF(lengths) && self->items < 400; i++)
            check_joint(self, lengths[i]);
    }
    self->kind = FINITE;
    if (self->setup->is_product)
        check_moves(self);
}

static void check_variant(const variant *setup)
{
    trial self = {.setup = setup};
    self.program =
        target_load(&setup->where, "test/library/complex.cl",
                    "-DT=%s -DGROUP=%s_group -DSUB=%d -DOP=%s -DLANES=%u -DMOVES=%d", setup->type,
                    setup->is_sub_group ? "sub" : "work", setup->is_sub_group,
                    setup->is_product ? "mul" : "add", setup->lanes, setup->is_product);
    const size_t most = target_most_items(&setup->where);
    const size_t shapes[][3] = {{1, 1, 1},  {131, 1, 1},
                                {20, 3, 1}, {6, 5, 3},
                                {1, 40, 9}, {64, (most < MAX_ITEMS ? most : MAX_ITEMS) / 64, 1}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_shape(&self, shapes[i]);
    /* On Intel's runtime, whose launches are slow, only with its own choice of sub-group size. */
    const bool sweeps = setup->where.runtime != RUNTIME_INTEL || !setup->lanes;
    for (size_t size = 0; sweeps && (size = next_ordinary_size(size));)
        check_size(&self, size);
    runtime_unload(self.program);
}

#define WORK false
#define SUB true
#define ADD false
#define MUL true
#define INTEL_SHUFFLES "-cl_khr_subgroup_shuffle"
#define NO_SHUFFLES "-cl_khr_subgroup_shuffle,-cl_intel_subgroups"

static const variant variants[] = {
    {{RUNTIME_INTEL, NULL, NULL}, "cfloat", WORK, MUL, 0},
    {{RUNTIME_INTEL, NULL, NULL}, "cdouble", WORK, MUL, 4},
    {{RUNTIME_INTEL, INTEL_SHUFFLES, NULL}, "chalf", WORK, MUL, 32},
    {{RUNTIME_INTEL, NULL, NULL}, "chalf", WORK, ADD, 0},
    {{RUNTIME_INTEL, "-__opencl_c_work_group_collective_functions", NULL}, "cfloat", WORK, ADD, 8},
    {{RUNTIME_INTEL, NULL, "opencl-1.2"}, "cfloat", WORK, MUL, 0},
    {{RUNTIME_INTEL, NULL, NULL}, "cfloat", SUB, MUL, 64},
    {{RUNTIME_INTEL, NULL, NULL}, "chalf", SUB, MUL, 0},
    {{RUNTIME_INTEL, NO_SHUFFLES, NULL}, "cdouble", SUB, MUL, 8},
    {{RUNTIME_INTEL, NULL, NULL}, "cdouble", SUB, ADD, 4},
    {{RUNTIME_POCL, NULL, "generic"}, "cfloat", WORK, MUL, 0},
    {{RUNTIME_POCL, NULL, NULL}, "cdouble", WORK, MUL, 8},
    {{RUNTIME_POCL, NULL, NULL}, "cdouble", WORK, ADD, 0},
    {{RUNTIME_POCL, "+cl_khr_fp64", "opencl-1.2"}, "cdouble", WORK, MUL, 0},
    {{RUNTIME_POCL, NULL, "opencl-1.2"}, "cfloat", WORK, ADD, 0},
    {{RUNTIME_POCL, NULL, NULL}, "cdouble", SUB, MUL, 0},
    {{RUNTIME_POCL, NO_SHUFFLES, NULL}, "cfloat", SUB, MUL, 4},
    {{RUNTIME_POCL, NULL, "generic"}, "cfloat", SUB, ADD, 8},
    {{RUNTIME_RUSTICL, NULL, NULL}, "cfloat", WORK, MUL, 0},
    {{RUNTIME_RUSTICL, NULL, "opencl-3.1"}, "cfloat", WORK, MUL, 0},
    {{RUNTIME_RUSTICL, NULL, NULL}, "cdouble", WORK, ADD, 0},
    {{RUNTIME_RUSTICL, NULL, "opencl-3.1"}, "cfloat", SUB, MUL, 0},
    {{RUNTIME_RUSTICL, NULL, NULL}, "chalf", SUB, ADD, 0},
};

static void agrees_with_the_host(void **state)
{
    check_variant(*state);
}

/* The build makes one program for each runtime, so that they can run side by side. */
int main(void)
{
    target_require();
    struct CMUnitTest tests[COUNT_OF(variants)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        if (variants[i].where.runtime == RUNTIME)
            tests[count++] = (struct CMUnitTest)cmocka_unit_test_prestate(agrees_with_the_host,
                                                                          (void *)&variants[i]);
    return _cmocka_run_group_tests("complex", tests, count, NULL, NULL);
}
