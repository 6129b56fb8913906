/* The library defines what the built-in tables promise. Some overloads of every name are compiled
 * and validated; with --all, every one is. */
#include "builtin_declarations/catalogue.h"
#include "support/build.h"
#include "support/deps.h"

#include <string.h>

static size_t stride = 23;

typedef struct setting {
    const char *changes; /* to the generic device */
    bool has_generic_space;
} setting;

static void write_type(buffer *source, const builtin_type *type)
{
    for (const char *at = type->spelling; *at; at++)
        if (*at != '~')
            buffer_append(source, at, 1);
}

static bool is_callable(const builtin_overload *overload, const ocfe_device *device, bool generic)
{
    for (size_t i = 0; i < overload->type_count; i++)
        if (generic ? overload->types[i]->without_generic
                    : overload->types[i]->space == BUILTIN_GENERIC)
            return false;
    return !overload->row->refusal && !device_meets(device, overload->row->native_when) &&
           device_meets(device, overload->condition.needs);
}

static void write_caller(buffer *source, const builtin_overload *overload)
{
    write_type(source, overload->types[0]);
    buffer_printf(source, " call%zu(int unused", source->size);
    for (size_t i = 1; i < overload->type_count; i++) {
        buffer_append_text(source, ", ");
        write_type(source, overload->types[i]);
        buffer_printf(source, " a%zu", i);
    }
    const bool is_void = strcmp(overload->types[0]->spelling, "void") == 0;
    buffer_printf(source, ") { %s%s(", is_void ? "" : "return ", overload->owner->name);
    for (size_t i = 1; i < overload->type_count; i++)
        buffer_printf(source, "%sa%zu", i > 1 ? ", " : "", i);
    buffer_append_text(source, "); }\n");
}

static void overloads_compile(void **state)
{
    const setting *chosen = *state;
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_derive(NULL, chosen->changes, &device, NULL), OCFE_OK);
    buffer source = {0};
    buffer_append_text(&source, "#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n"
                                "#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable\n");
    catalogue *names = catalogue_create();
    size_t written = 0;
    for (size_t i = 0; i < catalogue_name_count(names); i++) {
        const char *name = catalogue_name_at(names, i);
        const builtin *function = catalogue_find(names, name, strlen(name));
        for (size_t k = 0, found = 0; k < function->overload_count; k++) {
            if (is_callable(&function->overloads[k], device, chosen->has_generic_space) &&
                found++ % stride == 0) {
                write_caller(&source, &function->overloads[k]);
                written++;
            }
        }
    }
    print_message("%zu overloads\n", written);
    assert_true(written > 100);

    expect_valid_object(source.data, "-cl-std=CL3.0", device);
    catalogue_free(names);
    buffer_free(&source);
    ocfe_device_free(device);
}

int main(int argc, char **argv)
{
    deps_require("tools");
    if (argc == 2 && strcmp(argv[1], "--all") == 0)
        stride = 1;
    static setting native = {"+SPV_KHR_integer_dot_product,+SPV_KHR_uniform_group_instructions",
                             true};
    static setting bare = {"-SPV_INTEL_subgroups,-SPV_EXT_shader_atomic_float_add,"
                           "-cl_khr_subgroup_shuffle,-cl_khr_subgroup_ballot,"
                           "-__opencl_c_generic_address_space",
                           false};
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(overloads_compile, &native),
                                       cmocka_unit_test_prestate(overloads_compile, &bare)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
