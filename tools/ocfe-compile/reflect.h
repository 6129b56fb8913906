/* --reflect */
#ifndef OCFE_COMPILE_REFLECT_H
#define OCFE_COMPILE_REFLECT_H

#include "plan.h"

/* Describes the module in `product`, and what the results of the plan's sources say of extensions.
 * Reports a failure. */
bool reflect_write(const plan *work, const ocfe_result *product);

#endif
