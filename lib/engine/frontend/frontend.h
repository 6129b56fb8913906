/* OpenCL C to LLVM IR. Clang parses; this folder tells it what exists on the device, where files
 * are, and what to say. Diagnostics and the extension report go straight into the reply. */
#ifndef OCFE_FRONTEND_FRONTEND_H
#define OCFE_FRONTEND_FRONTEND_H

#include "protocol/job.h"
#include "protocol/reply.h"

#include <llvm-c/Types.h>

/* What programs share: the built-in catalogue, and Clang set up for recent options. */
typedef struct frontend frontend;
/* One source text on its way through Clang. */
typedef struct program program;

frontend *frontend_create(void);
void frontend_free(frontend *self);
/* Drops old setups. No program may be alive. */
void frontend_trim(frontend *self);

/* With `may_leave_out`, the parse may pass over bodies that earlier programs have checked; see
 * program_has_left_out. Both make a program, or NULL, and may start the reply afresh. `work` and
 * `out` must last until the last call on the program other than program_free. Preprocessing sets
 * the reply's output. */
ocfe_status program_parse(frontend *owner, const job *work, bool may_leave_out, reply *out,
                          program **parsed);
ocfe_status program_preprocess(frontend *owner, const job *work, reply *out,
                               program **preprocessed);
void program_free(program *self);

bool program_has_errors(const program *self);
/* If so, a failure from here on says nothing about the source, which must be parsed in full. */
bool program_has_left_out(const program *self);

/* Unoptimised IR for what the kernels reach or, with `exports`, for all that another object could
 * name. The module belongs to the program and replaces its last one; NULL after an error. */
LLVMModuleRef program_emit(program *self, bool exports, bool line_table);

/* Whether an undefined function of the last module is a built-in, not one that the source left
 * without a body. */
bool program_is_builtin(const program *self, const char *symbol);

/* These three answer the questions of lower/target.h. */
bool program_forbids_contraction(const program *self);
bool program_is_implicit(const program *self, const char *symbol);
const char *program_redeclared_builtin(program *self, const char *symbol);

/* A diagnostic at a position from the module's line table, shown with its source line. */
void program_report(program *self, ocfe_severity severity, const ocfe_position *position,
                    const char *message);

#endif
