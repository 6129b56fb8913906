// Forwards to llvm::DenseMap.
#include "cxx/ir_map.h"

#include <llvm/ADT/DenseMap.h>

struct ir_map : llvm::DenseMap<const void *, uintptr_t> {
};

ir_map *ir_map_create(void)
{
    return new ir_map;
}

void ir_map_free(ir_map *self)
{
    delete self;
}

void ir_map_clear(ir_map *self)
{
    self->clear();
}

uintptr_t *ir_map_slot(ir_map *self, const void *key)
{
    return &(*self)[key];
}
