/* Clang is shown only the overloads that can matter to a call. Random calls, right and wrong, must
 * come out the same when it sees all of them. */
#include "support/buffer.h"
#include "support/build.h"

#include <stdlib.h>
#include <string.h>

enum {
    CALLS = 2500
};

/* Each letter is an argument of the kind that the function expects. */
static const struct {
    const char *name;
    const char *arguments;
    bool is_void;
} functions[] = {{"max", "vv", false},          {"clamp", "vss", false},
                 {"sqrt", "v", false},          {"abs", "v", false},
                 {"select", "vvv", false},      {"ldexp", "vs", false},
                 {"fract", "vp", false},        {"vload4", "sp", false},
                 {"vstore2", "vsp", true},      {"vstore_half", "vsp", true},
                 {"atomic_add", "ps", false},   {"atom_max", "ps", false},
                 {"convert_int4", "v", false},  {"shuffle", "vv", false},
                 {"prefetch", "ps", true},      {"sub_group_broadcast", "vs", false},
                 {"write_imagef", "ivv", true}, {"get_image_width", "i", false}};

static const char *const elements[] = {"float", "int", "uint", "char", "double", "ulong"};
static const char *const widths[] = {"", "", "2", "4"};
static const char *const spaces[] = {"global", "local", "const global", "constant", "private"};
static const char *const images[] = {"write_only image2d_t", "read_only image1d_t"};

#define PICK(array, seed) ((array)[(unsigned)rand_r(seed) % COUNT_OF(array)])

static void write_call(unsigned *seed, buffer *source)
{
    const size_t which = (unsigned)rand_r(seed) % COUNT_OF(functions);
    const char *element = PICK(elements, seed);
    const char *width = PICK(widths, seed);
    buffer arguments = {0};
    buffer_append_text(source, "void f(int unused");
    for (const char *kind = functions[which].arguments; *kind; kind++) {
        if (rand_r(seed) % 4 == 0)
            element = PICK(elements, seed);
        if (rand_r(seed) % 6 == 0)
            width = PICK(widths, seed);
        if (*kind == 'i')
            buffer_printf(source, ", %s", PICK(images, seed));
        else if (*kind == 'p')
            buffer_printf(source, ", %s %s%s *", PICK(spaces, seed), element,
                          rand_r(seed) % 3 ? "" : width);
        else
            buffer_printf(source, ", %s%s", element, *kind == 'v' ? width : "");
        const int index = (int)(kind - functions[which].arguments);
        buffer_printf(source, " a%d", index);
        buffer_printf(&arguments, "%sa%d", index ? ", " : "", index);
    }
    if (!functions[which].is_void)
        buffer_printf(source, ", global void *o) { *(global __typeof__(%s(%s)) *)o =",
                      functions[which].name, buffer_text(&arguments));
    else
        buffer_append_text(source, ") {");
    buffer_printf(source, " %s(%s); }", functions[which].name, buffer_text(&arguments));
    buffer_free(&arguments);
}

static void fewer_overloads_give_the_same_choice(void **state)
{
    (void)state;
    ocfe_compiler *plain = compiler_bypassing("parse_arguments");
    size_t accepted = 0;
    for (unsigned i = 0, seed = 1; i < CALLS; i++) {
        buffer source = {0};
        write_call(&seed, &source);
        const ocfe_request request =
            request_for(source.data, i % 2 ? "-w" : "-w -cl-std=CL2.0", NULL);
        ocfe_result *narrowed = NULL;
        ocfe_result *whole = NULL;
        const ocfe_status status = ocfe_compile(shared_compiler(), &request, &narrowed);
        if (status != ocfe_compile(plain, &request, &whole) || status > OCFE_ERROR_SOURCE ||
            strcmp(ocfe_result_log(narrowed), ocfe_result_log(whole)) != 0)
            fail_msg("%s\n%s\n%s", source.data, ocfe_result_log(narrowed), ocfe_result_log(whole));
        if (status == OCFE_OK) {
            expect_same_binary(narrowed, whole);
            accepted++;
        }
        ocfe_result_free(narrowed);
        ocfe_result_free(whole);
        buffer_free(&source);
    }
    assert_in_range(accepted, CALLS / 5, CALLS * 4 / 5);
    ocfe_compiler_free(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(fewer_overloads_give_the_same_choice)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
