/* Checks modules with the spirv-val in build/deps/tools, which is stricter than older releases.
 * Call deps_require("tools") first. Each check prints why a module fails it. */
#ifndef OCFE_TEST_VALIDATOR_H
#define OCFE_TEST_VALIDATOR_H

#include <stdbool.h>
#include <stddef.h>

/* Whether the module is valid: under OpenCL's rules too, where the validator has them for its
 * SPIR-V version. */
bool validator_accepts_object(const void *spirv, size_t bytes);

/* Whether it is valid and imports nothing but built-in variables. */
bool validator_accepts(const void *spirv, size_t bytes);

/* The module as text, with numbered ids; free it. NULL on failure. */
char *validator_disassemble(const void *spirv, size_t bytes);

#endif
