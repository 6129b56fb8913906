/* What the layer changes for Intel's CPU runtime must stay valid, and right on any runtime. */
#include "../../tools/layer/intel_cpu.h"
#include "support/build.h"
#include "support/deps.h"
#include "support/runtime.h"
#include "support/validator.h"

#include <stdlib.h>
#include <string.h>

/* `own` has the signature of one wrapper already, and `k` calls another kernel. */
static const char SOURCE[] = "float own(float a, float b, float c) { return a * b + c; }\n"
                             "kernel void inner(global float *x, int n) {\n"
                             "    vstore3(vload3(0, x) * 2 + (float3)(1, 2, 3), 0, x + (n + 2));\n"
                             "}\n"
                             "kernel void k(global float *x, int n) {\n"
                             "    inner(x, n);\n"
                             "    barrier(CLK_GLOBAL_MEM_FENCE);\n"
                             "    x[0] = own(x[0], x[1], x[2]) + mad((double)x[3], 10.0, 0.5);\n"
                             "}";

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void check(uint32_t max_version, size_t aligned_variables)
{
    ocfe_request request = request_for(SOURCE, NULL, NULL);
    request.max_spirv_version = max_version;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    ocfe_module *module = NULL;
    assert_int_equal(ocfe_module_reflect(spirv, bytes, &module, NULL), OCFE_OK);
    void *tuned = intel_cpu_tune(module, &bytes);
    assert_true(validator_accepts(tuned, bytes));
    char *text = validator_disassemble(tuned, bytes);
    assert_int_equal(count_of(text, "\"spirv.llvm_fmuladd_f32\""), 1);
    assert_int_equal(count_of(text, "\"spirv.llvm_fmuladd_v3f32\""), 1);
    assert_int_equal(count_of(text, "\"spirv.llvm_fmuladd_f64\""), 1);
    assert_int_equal(count_of(text, " mad "), 3);
    assert_int_equal(count_of(text, "Alignment 64"), aligned_variables);

    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        runtime_program *program = runtime_load(id, tuned, bytes);
        float x[6] = {3, 4, 5};
        assert_true(
            RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(x), RUNTIME_VALUE(int, 1)));
        assert_memory_equal(x, ((const float[]){87.5F, 4, 5, 7, 10, 13}), sizeof x);
        runtime_unload(program);
    }
    free(text);
    free(tuned);
    ocfe_module_free(module);
    ocfe_result_free(result);
}

static void every_kernel_and_type_is_tuned(void **state)
{
    (void)state;
    check(140, 2);
}

static void an_older_version_gets_no_annotation(void **state)
{
    (void)state;
    check(120, 0);
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_and_type_is_tuned),
        cmocka_unit_test(an_older_version_gets_no_annotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
