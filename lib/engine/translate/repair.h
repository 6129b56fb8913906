/* Turns what the translator wrote into the module that the device gets. */
#ifndef OCFE_TRANSLATE_REPAIR_H
#define OCFE_TRANSLATE_REPAIR_H

#include "lower/symbols.h"
#include "lower/target.h"

/* Gives OCFE_ERROR_SOURCE after a refusal: the module needs something that the target lacks. */
ocfe_status repair_module(const buffer *draft, const symbol_table *symbols,
                          const backend_target *target, buffer *spirv, buffer *error);

#endif
