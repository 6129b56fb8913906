/* SPIRV-Tools' validator and disassembler. */
#ifndef OCFE_LINK_TOOLS_H
#define OCFE_LINK_TOOLS_H

#include "support/buffer.h"

/* `data` is aligned for words. On failure, `error` gets the tool's message. */
bool spirv_validate(const void *data, size_t bytes, buffer *error);
bool spirv_disassemble(const void *data, size_t bytes, buffer *text, buffer *error);

#endif
