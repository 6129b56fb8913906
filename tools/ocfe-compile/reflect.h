/* --reflect */
#ifndef OCFE_COMPILE_REFLECT_H
#define OCFE_COMPILE_REFLECT_H

#include "plan.h"

/* Describes the module, and what the results of the plan's sources say of extensions.
 * Reports a failure. */
bool reflect_write(const plan *work, const ocfe_module *module);

#endif
