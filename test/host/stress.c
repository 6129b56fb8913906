/* Many threads on one compiler. OCFE_STRESS=5 kills workers under 1,000 builds. */
#include "host/harness.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    THREADS = 8,
    VARIANTS = 16
};

static const char SOURCE[] =
    "typedef struct { int a[N + 1]; float4 v; } pair;\n"
    "constant int table[] = {N, 2, 3, 4};\n"
    "int helper(pair p, int i) { switch (i) { case N: return p.a[i]; } return table[i & 3]; }\n"
    "kernel void k(global pair *p, global float *o, local int *l) {\n"
    "    for (int i = 0; i < p->a[0]; i++) l[i] += helper(p[i], i);\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    o[get_global_id(0)] = dot(sin(p->v), (float4)l[N]);\n"
    "    printf(\"%d\\n\", N);\n"
    "}\n";

static ocfe_result *expected[VARIANTS];

typedef struct crowd {
    ocfe_compiler *compiler;
    int build_count;
    atomic_int started, finished, killed, wrong;
} crowd;

static ocfe_result *build_variant(ocfe_compiler *compiler, int variant)
{
    char options[64];
    snprintf(options, sizeof options, "-DN=%d %s %s", variant, variant & 1 ? "-cl-std=CL3.0" : "",
             variant & 2 ? "-g" : "");
    return build_with(compiler, SOURCE, options);
}

static bool is_expected(const ocfe_result *result, int variant)
{
    size_t bytes = 0;
    size_t expected_bytes = 0;
    const void *data = ocfe_result_binary(result, &bytes);
    const void *expected_data = ocfe_result_binary(expected[variant], &expected_bytes);
    return bytes == expected_bytes && memcmp(data, expected_data, bytes) == 0;
}

static void *build_many(void *argument)
{
    crowd *self = argument;
    for (int i = self->started++; i < self->build_count; i = self->started++) {
        ocfe_result *result = build_variant(self->compiler, i % VARIANTS);
        if (ocfe_result_status(result) == OCFE_ERROR_INTERNAL &&
            strstr(ocfe_result_log(result), "died of signal 9")) {
            self->killed++;
        } else if (!is_expected(result, i % VARIANTS)) {
            fprintf(stderr, "build %d is wrong: %s\n", i, ocfe_result_log(result));
            self->wrong++;
        }
        ocfe_result_free(result);
        self->finished++;
    }
    return NULL;
}

/* Kills a worker after every few builds, and returns how many it killed. */
static int kill_at_random(const crowd *self)
{
    int kills = 0;
    for (int next = 0; self->finished < self->build_count; usleep(1000)) {
        pid_t workers[MOST_CHILDREN];
        const size_t count = self->finished >= next ? list_children(workers) : 0;
        if (count) {
            kills += kill(workers[(size_t)rand() % count], SIGKILL) == 0;
            next = self->finished + 1 + rand() % 20;
        }
    }
    return kills;
}

static void run_crowd(ocfe_config config, int build_count, bool is_hostile)
{
    crowd self = {.compiler = compiler_with(config), .build_count = build_count};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, build_many, &self), 0);
    const int kills = is_hostile ? kill_at_random(&self) : 0;
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    ocfe_compiler_free(self.compiler);
    print_message("%d builds, %d kills, %d failed\n", build_count, kills, (int)self.killed);
    assert_int_equal(self.finished, build_count);
    assert_int_equal(self.wrong, 0);
    assert_true(self.killed <= kills && (kills > 0) == is_hostile);
    assert_int_equal(list_children(NULL), 0);
}

static void threads_and_modes_give_the_same_bytes(void **state)
{
    (void)state;
    run_crowd((ocfe_config){.max_workers = 3}, 64 * stress_factor(), false);
    run_crowd((ocfe_config){.in_process = true}, 64 * stress_factor(), false);
    run_crowd((ocfe_config){.memory_cache_bytes = 40000, .cache_directory = "cache"},
              200 * stress_factor(), false);
}

static void only_the_builds_that_are_hit_fail(void **state)
{
    (void)state;
    srand(1);
    run_crowd((ocfe_config){0}, 200 * stress_factor(), true);
}

static int build_expected(void **state)
{
    (void)state;
    ocfe_compiler *compiler = compiler_with((ocfe_config){0});
    for (int variant = VARIANTS - 1; variant >= 0; variant--) {
        expected[variant] = build_variant(compiler, variant);
        expect_status(expected[variant], OCFE_OK);
    }
    ocfe_compiler_free(compiler);
    return 0;
}

static int set_up(void **state)
{
    return enter_scratch(state) || build_expected(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_modes_give_the_same_bytes),
        cmocka_unit_test(only_the_builds_that_are_hit_fail),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
