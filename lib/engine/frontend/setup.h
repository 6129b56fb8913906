/* Clang's flags and predefined macros for one device and set of options. Parsing the flags costs
 * more than compiling a small kernel, so recent setups are kept. */
#ifndef OCFE_FRONTEND_SETUP_H
#define OCFE_FRONTEND_SETUP_H

#include "cxx/clang.h"
#include "protocol/job.h"

/* A list, the most recently used first. */
typedef struct setup setup;

/* NULL if Clang refuses the flags. */
const setup *setup_find(setup **list, const job *work, bool line_table);
/* Frees all but the first `keep`. */
void setup_trim(setup **list, size_t keep);

/* No two setups ever have the same. */
uint64_t setup_number(const setup *self);
clang_setup *setup_clang(const setup *self);
/* All that follows "#define " for one of Clang's or the device's macros; or NULL. */
const char *setup_macro(const setup *self, const char *name, size_t length);

#endif
