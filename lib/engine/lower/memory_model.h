/* What atomics, fences and barriers share: scopes and orders that fit the device. */
#ifndef OCFE_LOWER_MEMORY_MODEL_H
#define OCFE_LOWER_MEMORY_MODEL_H

#include "device/device.h"
#include "lower/builtins.h"

/* The part of SPIR-V's memory semantics that is an order. */
typedef enum memory_order {
    ORDER_RELAXED = 0,
    ORDER_ACQUIRE = SpvMemorySemanticsAcquireMask,
    ORDER_RELEASE = SpvMemorySemanticsReleaseMask,
    ORDER_ACQ_REL = SpvMemorySemanticsAcquireReleaseMask,
    ORDER_SEQ_CST = SpvMemorySemanticsSequentiallyConsistentMask
} memory_order;

/* The values of OpenCL C's CLK_*_MEM_FENCE. */
enum {
    FENCE_LOCAL = 1,
    FENCE_GLOBAL = 2,
    FENCE_IMAGE = 4
};

/* memory_model.c */

memory_order strongest_order(const lowering *self, memory_use use);
/* The whole device if the target has that scope; else the work-group. */
SpvScope device_scope(const lowering *self, memory_use use);

/* Arguments of a call that pin_memory_arguments has seen; `absent` if the overload has too few. */
memory_order order_argument(LLVMValueRef call, unsigned index, memory_order absent);
SpvScope scope_argument(LLVMValueRef call, unsigned index, SpvScope absent);

/* barriers.c */

/* The strongest fence of local and global memory that the device has. */
void build_full_fence(lowering *self);

/* atomics.c */

/* The integer type of the same width; the environment promises atomics of no other. */
LLVMTypeRef integer_like(const lowering *self, LLVMTypeRef type);
/* These three take integers and floating-point numbers. An update gives the value that was there.
 */
LLVMValueRef build_atomic_load(lowering *self, LLVMTypeRef type, LLVMValueRef pointer,
                               SpvScope scope, memory_order order);
LLVMValueRef build_atomic_store(lowering *self, LLVMValueRef pointer, LLVMValueRef value,
                                SpvScope scope, memory_order order);
LLVMValueRef build_update(lowering *self, SpvOp op, LLVMValueRef pointer, LLVMValueRef operand,
                          SpvScope scope, memory_order order);
/* Takes integers, and gives the value that was there. */
LLVMValueRef build_compare_exchange(lowering *self, LLVMValueRef pointer, LLVMValueRef expected,
                                    LLVMValueRef desired, SpvScope scope, memory_order success,
                                    memory_order failure);

#endif
