/* --specialize */
#ifndef OCFE_COMPILE_SPECIALIZE_H
#define OCFE_COMPILE_SPECIALIZE_H

#include "command.h"

/* Takes "ID=VALUE" apart. False if it has another form. */
bool setting_read(const char *text, setting *read);

/* The module in `product`, with the command's settings; free it. Reports a failure, and gives NULL.
 */
ocfe_module *specialize(const command *given, const ocfe_result *product);

#endif
