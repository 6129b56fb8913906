/* -fsyntax-only with several devices. */
#ifndef OCFE_COMPILE_CHECK_H
#define OCFE_COMPILE_CHECK_H

#include "command.h"

/* A call of the library that is yet to be made. */
typedef struct compilation {
    ocfe_status (*call)(ocfe_compiler *compiler, const ocfe_request *request, ocfe_result **result);
    ocfe_compiler *compiler;
    ocfe_request request;
} compilation;

/* One source on one device. */
typedef struct check check;

/* Makes the call for each of the command's devices, side by side. NULL if memory ran out. */
check *checks_run(const command *given, compilation source);

/* Shows each message once, with the devices that gave it. Frees the checks, and returns whether
 * they all succeeded. */
bool checks_report(const command *given, check *checks);

#endif
