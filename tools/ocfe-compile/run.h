/* Carries out a plan. */
#ifndef OCFE_COMPILE_RUN_H
#define OCFE_COMPILE_RUN_H

#include "plan.h"

/* Reports whatever fails. Frees little, for the process is about to end. */
void run_plan(const plan *work, ocfe_compiler *compiler);

#endif
