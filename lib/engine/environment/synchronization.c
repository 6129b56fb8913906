/* The rules for atomics, fences and barriers. */
#include "environment/checker.h"

#include <stdio.h>

enum {
    ORDER_BITS = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask |
                 SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask
};

static void check_scope(checker *self, memory_use use, uint32_t id)
{
    uint32_t scope;
    if (read_constant(self, id, &scope))
        demand_support(self,
                       use == MEMORY_ATOMIC ? "the scope of an atomic" : "the scope of a fence",
                       device_lacks_scope(self->device, use, scope));
}

static void check_order(checker *self, memory_use use, uint32_t id)
{
    uint32_t semantics;
    if (read_constant(self, id, &semantics))
        demand_support(self,
                       use == MEMORY_ATOMIC ? "the order of an atomic" : "the order of a fence",
                       device_lacks_order(self->device, use, semantics & ORDER_BITS));
}

/* This rule is OpenCL C's, which is all that says what an image fence means. */
static void check_image_fence(checker *self, uint32_t scope_id, uint32_t semantics_id)
{
    uint32_t scope;
    uint32_t semantics;
    if (read_constant(self, scope_id, &scope) && read_constant(self, semantics_id, &semantics) &&
        semantics & SpvMemorySemanticsImageMemoryMask)
        demand(self, scope != SpvScopeDevice && scope != SpvScopeCrossDevice,
               "a fence of image memory must not be wider than the work-group");
}

static void check_fence(checker *self, uint32_t scope, uint32_t semantics)
{
    check_scope(self, MEMORY_FENCE, scope);
    check_order(self, MEMORY_FENCE, semantics);
    check_image_fence(self, scope, semantics);
}

static void check_split_barrier(checker *self, const uint32_t *barrier, uint32_t order)
{
    uint32_t semantics;
    check_scope(self, MEMORY_FENCE, barrier[2]);
    check_image_fence(self, barrier[2], barrier[3]);
    if (read_constant(self, barrier[3], &semantics))
        demand(self, (semantics & ORDER_BITS) == order,
               "a split barrier must release when it arrives, and acquire when it waits");
}

/* cl_ext_float_atomics has a feature for each width, address space and kind of operation. */
static void check_float_atomic(checker *self, uint32_t bits, uint32_t storage, const char *kind)
{
    static const struct {
        const char *name;
        SpvStorageClass storage;
    } spaces[] = {{"global", SpvStorageClassCrossWorkgroup}, {"local", SpvStorageClassWorkgroup}};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        char feature[64];
        (void)snprintf(feature, sizeof feature, "__opencl_c_ext_fp%u_%s_atomic_%s", bits,
                       spaces[i].name, kind);
        if (storage == spaces[i].storage || storage == SpvStorageClassGeneric)
            demand_name(self, "a floating-point atomic", feature);
    }
}

/* The specification names only integers. But OpenCL C loads, stores and exchanges floats and
 * doubles, other producers write that as it is, and cl_ext_float_atomics takes it for granted. */
static void check_atomic_type(checker *self, SpvOp op, number_type type, uint32_t storage)
{
    const bool only_moves =
        op == SpvOpAtomicLoad || op == SpvOpAtomicStore || op == SpvOpAtomicExchange;
    if (only_moves && type.op == SpvOpTypeFloat && type.bits >= 32)
        type.op = SpvOpTypeInt;
    if (op == SpvOpAtomicFAddEXT)
        check_float_atomic(self, type.bits, storage, "add");
    else if (op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT)
        check_float_atomic(self, type.bits, storage, "min_max");
    else if (only_moves && type.op == SpvOpTypeFloat && type.bits == 16)
        check_float_atomic(self, type.bits, storage, "load_store");
    else if (is_integer(type, 64, 1))
        demand_support(self, "a 64-bit atomic",
                       device_lacks_capability(self->device, SpvCapabilityInt64Atomics));
    else
        demand(self, is_integer(type, 32, 1), "an atomic must work on an integer of 32 or 64 bits");
}

static void check_atomic(checker *self, const uint32_t *atomic)
{
    const SpvOp op = spirv_op(atomic);
    const uint32_t at = spirv_result_index(atomic) + 1; /* the pointer, the scope, the orders */
    const uint32_t *pointer = spirv_type_of(&self->module, spirv_word(atomic, at));
    const uint32_t storage = spirv_word(pointer, 2);
    demand(self,
           storage == SpvStorageClassCrossWorkgroup || storage == SpvStorageClassWorkgroup ||
               storage == SpvStorageClassFunction || storage == SpvStorageClassGeneric,
           "an atomic must work on global, local, private or generic memory");
    const uint32_t *pointee = spirv_definition(&self->module, spirv_word(pointer, 3));
    check_atomic_type(self, op, number_type_of(self, pointee), storage);
    check_scope(self, MEMORY_ATOMIC, spirv_word(atomic, at + 1));
    check_order(self, MEMORY_ATOMIC, spirv_word(atomic, at + 2));
    if (op == SpvOpAtomicCompareExchange || op == SpvOpAtomicCompareExchangeWeak)
        check_order(self, MEMORY_ATOMIC, spirv_word(atomic, at + 3));
}

void check_synchronization(checker *self, const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    switch (op) {
    case SpvOpMemoryBarrier:
        check_fence(self, instruction[1], instruction[2]);
        break;
    case SpvOpControlBarrier:
    case SpvOpMemoryNamedBarrier:
        check_fence(self, instruction[2], instruction[3]);
        break;
    case SpvOpControlBarrierArriveINTEL:
        check_split_barrier(self, instruction, SpvMemorySemanticsReleaseMask);
        break;
    case SpvOpControlBarrierWaitINTEL:
        check_split_barrier(self, instruction, SpvMemorySemanticsAcquireMask);
        break;
    case SpvOpAtomicFlagTestAndSet:
    case SpvOpAtomicFlagClear:
    case SpvOpAtomicFAddEXT:
    case SpvOpAtomicFMinEXT:
    case SpvOpAtomicFMaxEXT:
        check_atomic(self, instruction);
        break;
    default:
        if (op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor)
            check_atomic(self, instruction);
        break;
    }
}
