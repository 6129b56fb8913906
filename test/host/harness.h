/* Scratch files, child processes and measurements for the tests of the host's side. */
#ifndef OCFE_TEST_HOST_HARNESS_H
#define OCFE_TEST_HOST_HARNESS_H

#include "support/buffer.h"
#include "support/build.h"

#include <sys/types.h>

#define KERNEL "kernel void k(global int *o) { *o = 1; }\n"
#define MOCK_DIR BUILD_DIR "/test/mock"

enum {
    MIB = 1 << 20,
    MOST_CHILDREN = 64
};

/* A test that runs in a new, empty working directory. */
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)
int enter_scratch(void **state);
int leave_scratch(void **state);

/* These make the directory that `path` is in. */
void put_bytes(const char *path, const void *data, size_t bytes);
void put_file(const char *path, const char *text);

/* Empty if there is no such file. */
buffer get_file(const char *path);
bool exists(const char *path);
size_t count_entries(const char *directory);

/* Zombies count too. `children` may be NULL. */
size_t list_children(pid_t children[MOST_CHILDREN]);
size_t count_descriptors(void);
size_t private_memory_bytes(pid_t process);
bool is_running(pid_t process);

/* Gives `condition` half a minute to come true, for the machine may be busy. */
#define ASSERT_SOON(condition)                                                                     \
    do {                                                                                           \
        for (int tries = 0; tries < 3000 && !(condition); tries++)                                 \
            usleep(10000);                                                                         \
        assert_true(condition);                                                                    \
    } while (0)

/* Runs `scenario` in a child process, where it may do anything and still use cmocka's checks. */
pid_t start_child(void (*scenario)(void));
void expect_child_to_pass(pid_t child);

/* What the stress tests multiply their counts by: OCFE_STRESS, or 1. */
int stress_factor(void);

ocfe_compiler *compiler_with(ocfe_config config);
ocfe_result *build_with(ocfe_compiler *compiler, const char *source, const char *options);
/* Builds, checks and frees; `text` is as for expect_build. */
void expect_with(ocfe_compiler *compiler, const char *source, ocfe_status status, const char *text);

#endif
