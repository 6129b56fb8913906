/* Validating a module takes twenty times as long as linking it. So ocfe's own objects carry a
 * checksum, in an OpString, and a link of intact ones needs no validator. The checksum finds
 * damage; it proves nothing about who wrote a module. */
#ifndef OCFE_LINK_CHECKSUM_H
#define OCFE_LINK_CHECKSUM_H

#include "spirv/reader.h"

#include <ocfe/ocfe.h>

/* `spirv` is the engine's own output. */
void checksum_add(buffer *spirv);
/* `object` is aligned for words, but may hold anything. */
bool checksum_is_intact(const ocfe_binary *object);
bool checksum_is_instruction(const uint32_t *instruction);

#endif
