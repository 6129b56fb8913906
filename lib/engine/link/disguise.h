/* Intel's instructions that SPIRV-Tools misjudges, in forms that it takes, so that it can still
 * validate the rest of the module. test/lowering/intel_extensions.c has each. */
#ifndef OCFE_LINK_DISGUISE_H
#define OCFE_LINK_DISGUISE_H

#include "spirv/reader.h"

/* Writes nothing, and gives false, for an instruction that needs no disguise. */
bool write_disguised(buffer *out, const spirv_module *module, const uint32_t *instruction);

#endif
