/* Intel's CPU runtime (seen in 2026.2) gives its own source builds two things that it does not give
 * SPIR-V. Each costs a kernel that is short of registers, such as CLBlast's GEMM, about 5%.
 *
 * - `a * b + c` is LLVM's fmuladd, but `mad` stays an opaque call for much of its optimiser. Its
 *   reader, SPIRV-LLVM-Translator, turns a function named spirv.llvm_X back into the intrinsic X.
 * - Every stack frame is realigned, so no spilled vector straddles a cache line. An aligned
 *   variable does the same, and an annotation keeps one alive without costing an instruction.
 *
 * The module stays valid, and means the same to any other reader. */
#ifndef OCFE_LAYER_INTEL_CPU_H
#define OCFE_LAYER_INTEL_CPU_H

#include <ocfe/ocfe.h>

/* The SPIR-V of `module` with both, for the caller to free. NULL if memory ran out. */
void *intel_cpu_tune(const ocfe_module *module, size_t *bytes);

#endif
