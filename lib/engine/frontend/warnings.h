/* What the -W options make of ocfe's own warnings. pragmas.h has the flags of those on pragmas. */
#ifndef OCFE_FRONTEND_WARNINGS_H
#define OCFE_FRONTEND_WARNINGS_H

#include "options/options.h"

#include <ocfe/result.h>

#define FLAG_IMPLICIT_FP64 "implicit-fp64"
#define FLAG_MISSING_KERNEL "missing-kernel"

/* `severity` becomes that of a warning or of an error. */
bool warning_is_shown(const build_options *options, const char *flag, bool on_by_default,
                      ocfe_severity *severity);

#endif
