/* Reflection of a module as JSON. docs/reflection.md lists the keys. */
#ifndef OCFE_COMPILE_REFLECT_MODULE_H
#define OCFE_COMPILE_REFLECT_MODULE_H

#include "json.h"

json_t *json_of_needs(const ocfe_module *module);
json_t *json_of_kernels(const ocfe_module *module);
json_t *json_of_constants(const ocfe_module *module);

#endif
