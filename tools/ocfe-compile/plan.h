/* What a command asks to have made, and under which names. */
#ifndef OCFE_COMPILE_PLAN_H
#define OCFE_COMPILE_PLAN_H

#include "command.h"

/* One input file. */
typedef struct unit {
    const char *path;
    bool is_object;
    buffer content;
    int read_failure;     /* an errno value */
    ocfe_result *result;  /* of a source, if there is one device */
    struct check *checks; /* if there are several: one for each */
} unit;

typedef struct plan {
    const command *given;
    unit *units;
    size_t unit_count;
    bool links; /* all units make one output; otherwise each makes its own */
    ocfe_output output;
} plan;

/* Reports flags that do not go together, and outputs that would destroy something. */
bool plan_make(plan *self, const command *given);

static inline bool plan_has_output(const plan *self)
{
    return self->output != OCFE_OUTPUT_NONE && self->output != OCFE_OUTPUT_DIAGNOSTICS;
}

/* These take the output's first unit, and give a path for the caller to free. */
buffer plan_output_path(const plan *self, const unit *first);
/* The output's name in a dependency rule. */
buffer plan_target_path(const plan *self, const unit *first);
buffer plan_dependency_path(const plan *self, const unit *first);

#endif
