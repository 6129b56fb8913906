/* The steps of a job, which engine.c joins. */
#ifndef OCFE_JOBS_STAGES_H
#define OCFE_JOBS_STAGES_H

#include "frontend/frontend.h"
#include "jobs/engine.h"

typedef struct library_object library_object;

struct engine {
    frontend *front;
    program *last; /* kept until engine_tidy */
    library_object *library;
    uint64_t library_links;
};

/* Whether the job makes an object or a library, and not an executable. */
static inline bool job_makes_object(const job *work)
{
    return work->call == OCFE_CALL_COMPILE || work->options.create_library;
}

static inline bool job_allows_imports(const job *work)
{
    return job_makes_object(work) || work->request.output == OCFE_OUTPUT_DIAGNOSTICS;
}

/* unit.c: a parsed program to SPIR-V, with library calls left as imports. Their symbols are
 * added to `imports`, each with its NUL. */
ocfe_status unit_translate(program *source, const job *work, reply *out, buffer *spirv,
                           buffer *imports);

/* library_link.c: replaces `spirv` with a module that defines those imports. */
ocfe_status library_link(engine *self, const job *work, const buffer *imports, reply *out,
                         buffer *spirv);
void library_forget(engine *self);

/* link_job.c: ocfe_link. */
ocfe_status link_job_run(const job *work, reply *out, buffer *spirv);
/* Whether the job links one finished executable, which then passes through as it is. */
bool link_job_keeps_input(const job *work);
/* Each line as a diagnostic with no position. */
void report_lines(reply *out, ocfe_severity severity, const buffer *lines);

/* finish.c: readies an executable to run. */
ocfe_status finish_module(engine *self, const job *work, reply *out, buffer *spirv);

/* deliver.c */
ocfe_status deliver_module(const job *work, buffer *spirv, reply *out);

/* oversights.c: warns of a program with no kernel, and of linked constants that disagree. */
ocfe_status oversights_check(const job *work, reply *out, const buffer *spirv);

/* limits.c: warns of kernels that ask for more than the device has. */
ocfe_status limits_check(const job *work, reply *out, const buffer *spirv);

#endif
