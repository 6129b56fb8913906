/* The optional features that one instruction needs by itself. */
#ifndef OCFE_REFLECT_FEATURES_H
#define OCFE_REFLECT_FEATURES_H

#include "spirv/notes.h"

/* Both give ocfe_feature bits. The first is for what precedes the functions. */
uint32_t features_of_global(const spirv_notes *notes, const uint32_t *instruction);
uint32_t features_of_statement(const spirv_module *module, const uint32_t *instruction);

#endif
