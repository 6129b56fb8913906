/* Runs a fuzz target without libFuzzer: on what fuzzing has found, and on its seed with seeded
 * damage. Given a path, it writes the seed there instead. */
#include "fuzz/fuzz.h"
#include "support/build.h"

#include <glob.h>
#include <string.h>

enum {
    ROUNDS = 2000,
    LARGEST_FINDING_BYTES = 1 << 16
};

/* The copy has no slack, so that a sanitizer sees any read past it. */
static void run_exactly(const void *data, size_t size)
{
    uint8_t *copy = malloc(size ? size : 1);
    memcpy(copy, data, size);
    LLVMFuzzerTestOneInput(copy, size);
    free(copy);
}

static void findings_stay_fixed(void **state)
{
    (void)state;
    static char input[LARGEST_FINDING_BYTES];
    glob_t found = {0};
    glob(SOURCE_DIR "/test/fuzz/findings/" FUZZ_TARGET "-*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "rb");
        assert_non_null(file);
        run_exactly(input, fread(input, 1, sizeof input, file));
        fclose(file);
    }
    globfree(&found);
}

static void damage_to_the_seed_is_survived(void **state)
{
    (void)state;
    buffer seed = {0};
    fuzz_seed(&seed);
    srand(1);
    for (int round = 0; round < ROUNDS; round++) {
        buffer input = {0};
        buffer_append(&input, seed.data, seed.size);
        for (int flips = round % 4; flips > 0; flips--)
            input.data[(size_t)rand() % input.size] ^= (char)(1 << rand() % 8);
        run_exactly(input.data, round % 3 ? input.size : (size_t)rand() % input.size);
        buffer_free(&input);
    }
    buffer_free(&seed);
}

static int write_seed(const char *path)
{
    buffer seed = {0};
    fuzz_seed(&seed);
    FILE *file = fopen(path, "wb");
    const bool is_written = file && fwrite(seed.data, seed.size, 1, file) && fclose(file) == 0;
    buffer_free(&seed);
    return !is_written;
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_stay_fixed),
        cmocka_unit_test(damage_to_the_seed_is_survived),
    };
    return count > 1 ? write_seed(arguments[1]) : cmocka_run_group_tests(tests, NULL, NULL);
}
