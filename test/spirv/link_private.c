/* What stays an object's own in a link, and what the objects share or the host sees. */
#include "objects.h"

#include "link/checksum.h"
#include "support/deps.h"
#include "support/runtime.h"
#include "support/validator.h"

/* Each object has a static function of the same name, whose block stores a value of its own. */
static buffer enqueuer(const char *head, int index, const char *rest)
{
    buffer source = {0};
    buffer_printf(&source,
                  "static void spawn(global int *p) {\n"
                  "    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT,\n"
                  "                   ndrange_1D(1), ^{ p[%d] = 10 * (%d + 1); });\n"
                  "}\n"
                  "void a(global int *), b(global int *), c(global int *);\n"
                  "%s(global int *p) { spawn(p); %s }",
                  index, index, head, rest);
    buffer object = compile_object(buffer_text(&source), "-cl-std=CL2.0", NULL);
    buffer_free(&source);
    return object;
}

static void blocks_of_static_functions_stay_apart(void **state)
{
    (void)state;
    /* Both libraries have had to rename a block, and in the same way. */
    buffer first =
        take_binary(LINK("-create-library", enqueuer("void a", 0, ""), enqueuer("void b", 1, "")));
    buffer second = take_binary(LINK("-create-library", enqueuer("void c", 2, ""),
                                     enqueuer("kernel void k", 3, "a(p); b(p); c(p);")));
    buffer linked = take_binary(LINK(NULL, first, second));
    assert_true(validator_accepts(linked.data, linked.size));

    const runtime_handles intel = runtime_objects(RUNTIME_INTEL);
    const cl_queue_properties on_device[] = {CL_QUEUE_PROPERTIES,
                                             CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT |
                                                 CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                             0};
    cl_command_queue queue =
        intel.api->clCreateCommandQueueWithProperties(intel.context, intel.device, on_device, NULL);
    assert_non_null(queue);
    runtime_program *program = runtime_load(RUNTIME_INTEL, linked.data, linked.size);
    int data[4] = {0};
    assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(data)));
    assert_memory_equal(data, ((int[]){10, 20, 30, 40}), sizeof data);
    char names[256] = "";
    intel.api->clGetProgramInfo(runtime_program_handle(program), CL_PROGRAM_KERNEL_NAMES,
                                sizeof names, names, NULL);
    assert_string_equal(names, "k");
    runtime_unload(program);
    intel.api->clReleaseCommandQueue(queue);
    buffer_free(&linked);
}

/* A function that gives the address of a variable in the form of the library's scratch memory. */
static buffer aliased_variable(const char *function, const char *names)
{
    buffer text = {0};
    buffer_printf(&text,
                  PREAMBLE "%s OpDecorate %%f LinkageAttributes \"%s\" Export "
                           "OpDecorate %%v Aliased OpDecorate %%v Alignment 16 %s"
                           "%%int4 = OpTypeVector %%int 4 %%size = OpConstant %%int 128 "
                           "%%array = OpTypeArray %%int4 %%size "
                           "%%parray = OpTypePointer Workgroup %%array "
                           "%%plocal = OpTypePointer Workgroup %%int "
                           "%%v = OpVariable %%parray Workgroup %%type = OpTypeFunction %%plocal "
                           "%%f = OpFunction %%plocal None %%type %%l = OpLabel "
                           "%%p = OpBitcast %%plocal %%v OpReturnValue %%p OpFunctionEnd",
                  names, function, COMMON_TYPES);
    buffer object = assemble(0, buffer_text(&text));
    buffer_free(&text);
    return object;
}

static buffer user_of_both(void)
{
    return compile_object("local int *a(void), *b(void);\n"
                          "kernel void k(global int *p) {\n"
                          "    *a() = 5; *b() = 6; p[0] = *a(); p[1] = *b();\n"
                          "}",
                          "-cl-std=CL1.2", NULL);
}

static buffer as_library(buffer object)
{
    return take_binary(LINK("-create-library", object));
}

static buffer with_checksum(buffer object)
{
    checksum_add(&object);
    return object;
}

static void foreign_aliased_variables_stay_apart(void **state)
{
    (void)state;
    const int apart[] = {5, 6, 3, 4};
    expect_run(take_binary(LINK(NULL, user_of_both(), aliased_variable("a", ""),
                                aliased_variable("b", ""))),
               apart);
    expect_run(take_binary(LINK(NULL, user_of_both(), as_library(aliased_variable("a", "")),
                                as_library(aliased_variable("b", "")))),
               apart);
    /* Libraries from before the linker removed the decoration. */
    expect_run(take_binary(LINK(NULL, user_of_both(),
                                with_checksum(aliased_variable("a", "OpName %v \"x\"")),
                                with_checksum(aliased_variable("b", "OpName %v \"y\"")))),
               apart);
}

/* Stored objects have this form, whatever the library does today. */
static void stored_objects_share_their_scratch_memory(void **state)
{
    (void)state;
    buffer linked = take_binary(LINK(NULL, user_of_both(), with_checksum(aliased_variable("a", "")),
                                     as_library(with_checksum(aliased_variable("b", "")))));
    expect_run(linked, (int[]){6, 6, 3, 4});
}

static void an_executable_exports_only_its_variables_in_global_memory(void **state)
{
    (void)state;
    buffer object =
        compile_object("global int unused[3]; static global int own; constant int c = 1;\n"
                       "int f(void) { return own++ + c; }\n"
                       "kernel void k(global int *p) { *p = f(); }",
                       "-cl-std=CL2.0", NULL);
    buffer linked = take_binary(LINK(NULL, object));
    assert_true(validator_accepts(linked.data, linked.size));
    assert_int_equal(count_in_assembly(&linked, " Export"), 1);
    assert_int_equal(count_in_assembly(&linked, "\"unused\" Export"), 1);
    buffer_free(&linked);
}

int main(void)
{
    runtime_require();
    deps_require("tools");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_of_static_functions_stay_apart),
        cmocka_unit_test(foreign_aliased_variables_stay_apart),
        cmocka_unit_test(stored_objects_share_their_scratch_memory),
        cmocka_unit_test(an_executable_exports_only_its_variables_in_global_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
