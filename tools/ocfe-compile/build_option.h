/* OpenCL build options on the command line. The library judges them; this only passes them on. */
#ifndef OCFE_COMPILE_BUILD_OPTION_H
#define OCFE_COMPILE_BUILD_OPTION_H

#include "command.h"

bool build_option_is_known(const char *option);
bool build_option_needs_value(const char *option);

/* Adds it to the options of the steps that it is for. `value` may be NULL. */
void build_option_add(command *self, const char *option, const char *value);

#endif
