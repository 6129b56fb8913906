/* Complex products and quotients against the host's, which follow C's Annex G; and the examples. */
#include "library/target.h"

#include <complex.h>
#include <math.h>

static const float parts[] = {0, -0.0F, 1, -2.5F, 100, INFINITY, -INFINITY, NAN};
enum {
    NUMBERS = COUNT_OF(parts) * COUNT_OF(parts)
};

static bool is_infinite(double complex z)
{
    return isinf(creal(z)) || isinf(cimag(z));
}

static bool is_close(double found, double wanted, double tolerance)
{
    return isnan(wanted) ? isnan(found) : found == wanted || fabs(found - wanted) <= tolerance;
}

/* Annex G fixes only that an infinity is one, not its parts. */
static bool agrees(double complex found, double complex wanted, double epsilon, double largest)
{
    if (is_infinite(wanted) || cabs(wanted) > largest)
        return is_infinite(found) || cabs(found) > largest / 2;
    const double tolerance = isfinite(cabs(wanted)) ? epsilon * cabs(wanted) : 0;
    return is_close(creal(found), creal(wanted), tolerance) &&
           is_close(cimag(found), cimag(wanted), tolerance);
}

static void check_type(runtime_id id, const char *type, double epsilon, double largest)
{
    static float complex numbers[NUMBERS];
    static float complex results[NUMBERS][NUMBERS][4];
    for (size_t i = 0; i < NUMBERS; i++)
        numbers[i] = CMPLXF(parts[i % COUNT_OF(parts)], parts[i / COUNT_OF(parts)]);
    runtime_program *program =
        target_load(&(target){id, NULL, NULL}, "test/library/arithmetic.cl", "-DT=%s", type);
    assert_true(RUNTIME_RUN(program, "arithmetic", ((runtime_range){.global = {NUMBERS, NUMBERS}}),
                            RUNTIME_ARRAY(numbers), RUNTIME_ARRAY(results)));
    for (size_t i = 0; i < (size_t)NUMBERS * NUMBERS; i++) {
        const double complex a = numbers[i / NUMBERS];
        const double complex b = numbers[i % NUMBERS];
        const double complex wanted[] = {a * b, a / b, conj(a) - b, CMPLX(cabs(a), carg(a))};
        const float complex *found = results[i / NUMBERS][i % NUMBERS];
        for (size_t k = 0; k < COUNT_OF(wanted); k++)
            if (!agrees(found[k], wanted[k], epsilon, largest))
                fail_msg("result %zu of (%g, %g) and (%g, %g) is (%g, %g), not (%g, %g)", k,
                         creal(a), cimag(a), creal(b), cimag(b), crealf(found[k]), cimagf(found[k]),
                         creal(wanted[k]), cimag(wanted[k]));
    }
    runtime_unload(program);
}

static void operators_follow_annex_g(void **state)
{
    (void)state;
    check_type(RUNTIME_INTEL, "chalf", 4e-3, 65504);
    check_type(RUNTIME_RUSTICL, "chalf", 4e-3, 65504);
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        check_type(id, "cfloat", 1e-6, 1e38);
        check_type(id, "cdouble", 2e-7, 1e38);
    }
}

static void check_compaction(runtime_program *program, size_t group_size)
{
    enum {
        ITEMS = 3072
    };
    float in[ITEMS];
    float out[ITEMS] = {0};
    uint32_t kept[1] = {0};
    for (int i = 0; i < ITEMS; i++)
        in[i] = (float)(i % 3 ? -i : i + 1);
    assert_true(RUNTIME_RUN(program, "keep_positive",
                            RUNTIME_GROUPS(ITEMS / group_size, group_size), RUNTIME_ARRAY(in),
                            RUNTIME_ARRAY(out), RUNTIME_ARRAY(kept)));
    assert_int_equal(kept[0], ITEMS / 3);
    bool is_seen[ITEMS] = {0};
    for (int i = 0; i < ITEMS / 3; i++) {
        assert_true(out[i] > 0 && !is_seen[(int)out[i]]);
        is_seen[(int)out[i]] = true;
    }
}

static void the_compaction_example_runs(void **state)
{
    (void)state;
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        runtime_program *program =
            target_load(&(target){id, NULL, "generic"}, "docs/examples/compact.cl", "%s", "");
        check_compaction(program, 48);
        check_compaction(program, 1024);
        runtime_unload(program);
    }
}

static void the_phase_example_runs(void **state)
{
    (void)state;
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        runtime_program *program =
            target_load(&(target){id, NULL, "generic"}, "docs/examples/phase.cl", "%s", "");
        float steps[100];
        float complex wave[100];
        for (int i = 0; i < 100; i++)
            steps[i] = 0.01F * (float)i;
        assert_true(RUNTIME_RUN(program, "oscillator", RUNTIME_GROUPS(1, 100), RUNTIME_ARRAY(steps),
                                RUNTIME_VALUE(float, 2), RUNTIME_ARRAY(wave)));
        for (int i = 0; i < 100; i++)
            assert_true(cabs(wave[i] - 2 * cexp(I * 0.005 * i * (i + 1))) < 1e-4);
        runtime_unload(program);
    }
}

int main(void)
{
    target_require();
    const struct CMUnitTest tests[] = {cmocka_unit_test(operators_follow_annex_g),
                                       cmocka_unit_test(the_compaction_example_runs),
                                       cmocka_unit_test(the_phase_example_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
