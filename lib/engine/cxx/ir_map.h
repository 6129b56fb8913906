/* LLVM's hash map, from its values, blocks or types to whatever a pass wants to remember. */
#ifndef OCFE_CXX_IR_MAP_H
#define OCFE_CXX_IR_MAP_H

#include <llvm-c/ExternC.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct ir_map ir_map;

ir_map *ir_map_create(void);
void ir_map_free(ir_map *self);
void ir_map_clear(ir_map *self);

/* The value of `key`, which starts at 0. The pointer lasts until the next call. */
uintptr_t *ir_map_slot(ir_map *self, const void *key);

LLVM_C_EXTERN_C_END

#endif
