/* Makes the fence flags, orders and scopes of a call constants that the device takes. */
#include "lower/memory_model.h"

/* The values of OpenCL C's enumerators. */
enum {
    C_RELAXED = 0,
    C_ACQUIRE = 2,
    C_RELEASE,
    C_ACQ_REL,
    C_SEQ_CST
};

enum {
    C_WORK_ITEM,
    C_WORK_GROUP,
    C_DEVICE,
    C_ALL_DEVICES,
    C_SUB_GROUP
};

static const memory_order order_of[] = {[C_ACQUIRE] = ORDER_ACQUIRE,
                                        [C_RELEASE] = ORDER_RELEASE,
                                        [C_ACQ_REL] = ORDER_ACQ_REL,
                                        [C_SEQ_CST] = ORDER_SEQ_CST};

static const SpvScope scope_of[] = {[C_WORK_ITEM] = SpvScopeInvocation,
                                    [C_WORK_GROUP] = SpvScopeWorkgroup,
                                    [C_DEVICE] = SpvScopeDevice,
                                    [C_ALL_DEVICES] = SpvScopeCrossDevice,
                                    [C_SUB_GROUP] = SpvScopeSubgroup};

/* A letter for each argument: f fence flags, s scope, and the order of: l a load, w a store,
 * o both. The first name that is a prefix counts. */
typedef struct memory_function {
    const char *name;
    const char *roles;
    memory_use use;
} memory_function;

static const memory_function memory_functions[] = {
    {"barrier", "f", MEMORY_FENCE},
    {"work_group_barrier", "fs", MEMORY_FENCE},
    {"sub_group_barrier", "fs", MEMORY_FENCE},
    {"intel_work_group_barrier", "fs", MEMORY_FENCE},
    {"mem_fence", "f", MEMORY_FENCE},
    {"read_mem_fence", "f", MEMORY_FENCE},
    {"write_mem_fence", "f", MEMORY_FENCE},
    {"atomic_work_item_fence", "fos", MEMORY_FENCE},
    {"atomic_load", "-ls", MEMORY_ATOMIC},
    {"atomic_store", "--ws", MEMORY_ATOMIC},
    {"atomic_flag_clear", "-ws", MEMORY_ATOMIC},
    {"atomic_flag_test_and_set", "-os", MEMORY_ATOMIC},
    {"atomic_exchange", "--os", MEMORY_ATOMIC},
    {"atomic_fetch_", "--os", MEMORY_ATOMIC},
    {"atomic_compare_exchange", "---ols", MEMORY_ATOMIC},
};

static bool takes_order(const lowering *self, memory_use use, memory_order order)
{
    return !device_lacks_order(self->target->device, use, order);
}

static bool takes_scope(const lowering *self, memory_use use, SpvScope scope)
{
    return !device_lacks_scope(self->target->device, use, scope);
}

static uint32_t strongest_c_order(const lowering *self, memory_use use, char role)
{
    if (takes_order(self, use, ORDER_SEQ_CST))
        return C_SEQ_CST;
    if (!takes_order(self, use, ORDER_ACQ_REL))
        return C_RELAXED;
    if (role == 'o')
        return C_ACQ_REL;
    return role == 'l' ? C_ACQUIRE : C_RELEASE;
}

memory_order strongest_order(const lowering *self, memory_use use)
{
    return order_of[strongest_c_order(self, use, 'o')];
}

SpvScope device_scope(const lowering *self, memory_use use)
{
    return takes_scope(self, use, SpvScopeDevice) ? SpvScopeDevice : SpvScopeWorkgroup;
}

static uint64_t pin_flags(const lowering *self, uint64_t given)
{
    const uint32_t buffers = FENCE_LOCAL | FENCE_GLOBAL;
    if (given <= (buffers | FENCE_IMAGE))
        return given;
    const bool needs_images = self->target->options->language >= 200 &&
                              device_has(self->target->device, "__opencl_c_read_write_images");
    return needs_images ? buffers | FENCE_IMAGE : buffers;
}

static uint64_t pin_scope(lowering *self, LLVMValueRef call, memory_use use, uint64_t given)
{
    if (given > C_SUB_GROUP) {
        if (takes_scope(self, use, SpvScopeCrossDevice))
            return C_ALL_DEVICES;
        return takes_scope(self, use, SpvScopeDevice) ? C_DEVICE : C_WORK_GROUP;
    }
    const char *lacked = device_lacks_scope(self->target->device, use, scope_of[given]);
    if (lacked && (given == C_DEVICE || given == C_ALL_DEVICES))
        refuse(self, call, "this memory scope needs %s, which the device lacks", lacked);
    return lacked ? C_WORK_GROUP : given;
}

static bool suits_role(uint64_t order, char role)
{
    if (order == C_ACQUIRE || order == C_RELEASE)
        return role != (order == C_ACQUIRE ? 'w' : 'l');
    return order == C_ACQ_REL ? role == 'o' : order == C_RELAXED || order == C_SEQ_CST;
}

static uint64_t pin_order(lowering *self, LLVMValueRef call, memory_use use, char role,
                          uint64_t given)
{
    const bool is_order = given <= C_SEQ_CST;
    const char *lacked =
        is_order ? device_lacks_order(self->target->device, use, order_of[given]) : NULL;
    if (lacked)
        refuse(self, call, "this memory order needs %s, which the device lacks", lacked);
    return suits_role(given, role) ? given : strongest_c_order(self, use, role);
}

/* Translators and drivers need constants here: given anything else, they abort or guess. The
 * strongest value that the device has is right whatever the program meant. */
static void pin_call(lowering *self, LLVMValueRef call, const memory_function *function)
{
    const size_t refusals = self->refusals;
    for (unsigned i = 0;
         function->roles[i] && i < LLVMGetNumArgOperands(call) && self->refusals == refusals; i++) {
        const char role = function->roles[i];
        if (role == '-')
            continue;
        LLVMValueRef argument = LLVMGetOperand(call, i);
        uint64_t value =
            LLVMIsAConstantInt(argument) ? LLVMConstIntGetZExtValue(argument) : UINT64_MAX;
        if (role == 'f')
            value = pin_flags(self, value);
        else if (role == 's')
            value = pin_scope(self, call, function->use, value);
        else
            value = pin_order(self, call, function->use, role, value);
        LLVMSetOperand(call, i, word_constant(self, (uint32_t)value));
    }
}

void pin_memory_arguments(lowering *self, LLVMValueRef function, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(memory_functions); i++) {
        if (!starts_with(name, memory_functions[i].name))
            continue;
        EACH_USE (use, function) {
            pin_call(self, LLVMGetUser(use), &memory_functions[i]);
        }
        return;
    }
}

memory_order order_argument(LLVMValueRef call, unsigned index, memory_order absent)
{
    return index < LLVMGetNumArgOperands(call)
               ? order_of[LLVMConstIntGetZExtValue(LLVMGetOperand(call, index))]
               : absent;
}

SpvScope scope_argument(LLVMValueRef call, unsigned index, SpvScope absent)
{
    return index < LLVMGetNumArgOperands(call)
               ? scope_of[LLVMConstIntGetZExtValue(LLVMGetOperand(call, index))]
               : absent;
}
