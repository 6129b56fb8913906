/* Dependency rules, as make and ninja read them. */
#ifndef OCFE_COMPILE_DEPFILE_H
#define OCFE_COMPILE_DEPFILE_H

#include "plan.h"

/* Appends the rule that makes `output` from `units`. Reports a name that a rule cannot hold. */
bool depfile_add_rule(buffer *rules, const command *given, const char *output, const unit *units,
                      size_t count);

#endif
