/* Links debug information. It follows the code, and keeps no function alive. */
#ifndef OCFE_LINK_DEBUG_H
#define OCFE_LINK_DEBUG_H

#include "link/linker.h"

/* Whether the instruction is debug information that the output is not to have. */
bool link_drops_debug_information(const linker *self, const link_unit *unit,
                                  const uint32_t *instruction);

/* Copies what describes the unit's part of the output. All of the code must be there. */
void link_copy_debug_information(linker *self, link_unit *unit);

#endif
