/* OpenCL C's atomic functions, where the translator gets them wrong. */
#include "lower/memory_model.h"

#include <string.h>

LLVMTypeRef integer_like(const lowering *self, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind)
        return type;
    return LLVMIntTypeInContext(self->context,
                                LLVMGetTypeKind(type) == LLVMDoubleTypeKind ? 64 : 32);
}

/* For a call whose arguments are the pointer and, if `op` takes one, a value. */
static recipe atomic_recipe(SpvOp op, SpvScope scope, memory_order order)
{
    recipe atomic = {op, .operands = {{USE_RESULT_POINTER, 0},
                                      {USE_INT_CONSTANT, scope},
                                      {USE_INT_CONSTANT, order}}};
    if (op != SpvOpAtomicLoad && op != SpvOpAtomicIIncrement && op != SpvOpAtomicIDecrement)
        recipe_append(&atomic, USE_ARGUMENT, 1);
    return atomic;
}

/* For a call with the pointer, the expected value and the desired one. SPIR-V swaps the values. */
static recipe compare_exchange_recipe(SpvScope scope, memory_order success, memory_order failure)
{
    return (recipe){SpvOpAtomicCompareExchange, .operands = {{USE_RESULT_POINTER, 0},
                                                             {USE_INT_CONSTANT, scope},
                                                             {USE_INT_CONSTANT, success},
                                                             {USE_INT_CONSTANT, failure},
                                                             {USE_ARGUMENT, 2},
                                                             {USE_ARGUMENT, 1}}};
}

LLVMValueRef build_atomic_load(lowering *self, LLVMTypeRef type, LLVMValueRef pointer,
                               SpvScope scope, memory_order order)
{
    const recipe load = atomic_recipe(SpvOpAtomicLoad, scope, order);
    LLVMValueRef bits = build_stand_in(self, load, integer_like(self, type), &pointer, 1);
    return LLVMBuildBitCast(self->builder, bits, type, "");
}

LLVMValueRef build_atomic_store(lowering *self, LLVMValueRef pointer, LLVMValueRef value,
                                SpvScope scope, memory_order order)
{
    LLVMTypeRef bits = integer_like(self, LLVMTypeOf(value));
    LLVMValueRef args[] = {LLVMBuildBitCast(self->builder, value, bits, ""), pointer};
    const recipe store = {SpvOpAtomicStore, .operands = {{USE_DATA_POINTER, 1},
                                                         {USE_INT_CONSTANT, scope},
                                                         {USE_INT_CONSTANT, order},
                                                         {USE_ARGUMENT, 0}}};
    return build_stand_in(self, store, LLVMVoidTypeInContext(self->context), args, COUNT_OF(args));
}

LLVMValueRef build_update(lowering *self, SpvOp op, LLVMValueRef pointer, LLVMValueRef operand,
                          SpvScope scope, memory_order order)
{
    LLVMTypeRef type = LLVMTypeOf(operand);
    LLVMTypeRef bits = integer_like(self, type);
    LLVMValueRef args[] = {pointer, LLVMBuildBitCast(self->builder, operand, bits, "")};
    const recipe update = atomic_recipe(op, scope, order);
    return LLVMBuildBitCast(self->builder, build_stand_in(self, update, bits, args, COUNT_OF(args)),
                            type, "");
}

/* A failure may not be ordered more strongly than a success. */
LLVMValueRef build_compare_exchange(lowering *self, LLVMValueRef pointer, LLVMValueRef expected,
                                    LLVMValueRef desired, SpvScope scope, memory_order success,
                                    memory_order failure)
{
    if (failure == ORDER_SEQ_CST)
        success = ORDER_SEQ_CST;
    else if (failure == ORDER_ACQUIRE && (success == ORDER_RELAXED || success == ORDER_RELEASE))
        success = success == ORDER_RELAXED ? ORDER_ACQUIRE : ORDER_ACQ_REL;
    return build_stand_in(self, compare_exchange_recipe(scope, success, failure),
                          LLVMTypeOf(desired), (LLVMValueRef[]){pointer, expected, desired}, 3);
}

static bool is_private(LLVMValueRef pointer)
{
    return space_of(LLVMIsAAddrSpaceCastInst(pointer) ? LLVMGetOperand(pointer, 0) : pointer) ==
           SPACE_PRIVATE;
}

/* A function that stores its second argument through its first, unless its third is true. */
static LLVMValueRef build_store_unless(lowering *self, LLVMTypeRef pointer_type, LLVMTypeRef type)
{
    LLVMTypeRef parameters[] = {pointer_type, type, LLVMInt1TypeInContext(self->context)};
    LLVMValueRef function =
        add_helper(self, LLVMVoidTypeInContext(self->context), parameters, COUNT_OF(parameters));
    LLVMBasicBlockRef entry = LLVMAppendBasicBlockInContext(self->context, function, "");
    LLVMBasicBlockRef store = LLVMAppendBasicBlockInContext(self->context, function, "");
    LLVMBasicBlockRef done = LLVMAppendBasicBlockInContext(self->context, function, "");
    LLVMBuildCondBr(build_in(self, entry), LLVMGetParam(function, 2), done, store);
    LLVMBuildStore(build_in(self, store), LLVMGetParam(function, 1), LLVMGetParam(function, 0));
    LLVMBuildBr(self->builder, done);
    LLVMBuildRetVoid(build_in(self, done));
    return function;
}

/* SPIR-V compares only integers, and has had no weak form since 1.4. */
static void lower_compare_exchange(lowering *self, LLVMValueRef call)
{
    LLVMBuilderRef builder = build_before(self, call);
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(call, 2));
    LLVMTypeRef bits = integer_like(self, type);
    LLVMValueRef slot = LLVMGetOperand(call, 1);
    LLVMValueRef expected =
        LLVMBuildBitCast(builder, LLVMBuildLoad2(builder, type, slot, ""), bits, "");
    LLVMValueRef desired = LLVMBuildBitCast(builder, LLVMGetOperand(call, 2), bits, "");
    LLVMValueRef found = build_compare_exchange(
        self, LLVMGetOperand(call, 0), expected, desired, scope_argument(call, 5, SpvScopeDevice),
        order_argument(call, 3, ORDER_SEQ_CST), order_argument(call, 4, ORDER_SEQ_CST));
    LLVMValueRef seen = LLVMBuildBitCast(builder, found, type, "");
    LLVMValueRef succeeded = LLVMBuildICmp(builder, LLVMIntEQ, found, expected, "");
    if (is_private(slot)) {
        LLVMBuildStore(builder, seen, slot);
    } else {
        /* After a success, other work-items may already own the slot. */
        LLVMValueRef store_unless = build_store_unless(self, LLVMTypeOf(slot), type);
        build_before(self, call);
        build_call(self, store_unless, (LLVMValueRef[]){slot, seen, succeeded}, 3);
    }
    replace(call, succeeded);
}

/* Loads, stores and exchanges of floating-point numbers move their bits. */

static void lower_float_load(lowering *self, LLVMValueRef call)
{
    build_before(self, call);
    replace(call, build_atomic_load(self, LLVMTypeOf(call), LLVMGetOperand(call, 0),
                                    scope_argument(call, 2, SpvScopeDevice),
                                    order_argument(call, 1, ORDER_SEQ_CST)));
}

static void lower_float_store(lowering *self, LLVMValueRef call)
{
    build_before(self, call);
    build_atomic_store(self, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1),
                       scope_argument(call, 3, SpvScopeDevice),
                       order_argument(call, 2, ORDER_SEQ_CST));
    replace(call, NULL);
}

static void replace_exchange(lowering *self, LLVMValueRef call, SpvScope scope, memory_order order)
{
    build_before(self, call);
    replace(call, build_update(self, SpvOpAtomicExchange, LLVMGetOperand(call, 0),
                               LLVMGetOperand(call, 1), scope, order));
}

static void lower_float_exchange(lowering *self, LLVMValueRef call)
{
    replace_exchange(self, call, scope_argument(call, 3, SpvScopeDevice),
                     order_argument(call, 2, ORDER_SEQ_CST));
}

/* The atomics of OpenCL C 1.x are relaxed, and hold for all who can reach the memory. Translator 15
 * limits them to the work-group. */
static SpvScope older_scope(const lowering *self, LLVMValueRef pointer)
{
    if (space_of(pointer) == SPACE_LOCAL &&
        !device_lacks_scope(self->target->device, MEMORY_ATOMIC, SpvScopeWorkgroup))
        return SpvScopeWorkgroup;
    return device_scope(self, MEMORY_ATOMIC);
}

static void lower_older_float_exchange(lowering *self, LLVMValueRef call)
{
    replace_exchange(self, call, older_scope(self, LLVMGetOperand(call, 0)), ORDER_RELAXED);
}

static const struct {
    const char *name;
    SpvOp if_signed, if_unsigned;
} older_atomics[] = {
    {"add", SpvOpAtomicIAdd, SpvOpAtomicIAdd},
    {"sub", SpvOpAtomicISub, SpvOpAtomicISub},
    {"inc", SpvOpAtomicIIncrement, SpvOpAtomicIIncrement},
    {"dec", SpvOpAtomicIDecrement, SpvOpAtomicIDecrement},
    {"min", SpvOpAtomicSMin, SpvOpAtomicUMin},
    {"max", SpvOpAtomicSMax, SpvOpAtomicUMax},
    {"and", SpvOpAtomicAnd, SpvOpAtomicAnd},
    {"or", SpvOpAtomicOr, SpvOpAtomicOr},
    {"xor", SpvOpAtomicXor, SpvOpAtomicXor},
    {"xchg", SpvOpAtomicExchange, SpvOpAtomicExchange},
    {"cmpxchg", SpvOpAtomicCompareExchange, SpvOpAtomicCompareExchange},
};

static bool lower_older_atomic(lowering *self, const builtin *callee, const char *operation)
{
    for (size_t i = 0; i < COUNT_OF(older_atomics); i++) {
        if (strcmp(operation, older_atomics[i].name) != 0)
            continue;
        const SpvOp op = callee->kind == NUMBER_UNSIGNED ? older_atomics[i].if_unsigned
                                                         : older_atomics[i].if_signed;
        const SpvScope scope = older_scope(self, LLVMGetParam(callee->function, 0));
        make_stand_in(self, callee->function,
                      op == SpvOpAtomicCompareExchange
                          ? compare_exchange_recipe(scope, ORDER_RELAXED, ORDER_RELAXED)
                          : atomic_recipe(op, scope, ORDER_RELAXED));
        return true;
    }
    return false;
}

/* These are rewritten call by call. */
static const struct {
    const char *prefix;
    bool only_for_floats;
    void (*lower)(lowering *self, LLVMValueRef call);
} rewritten_atomics[] = {
    {"compare_exchange_", false, lower_compare_exchange},
    {"load", true, lower_float_load},
    {"store", true, lower_float_store},
    {"exchange", true, lower_float_exchange},
    {"xchg", true, lower_older_float_exchange},
};

bool lower_atomic_function(lowering *self, const builtin *callee)
{
    if (!starts_with(callee->name, "atom_") && !starts_with(callee->name, "atomic_"))
        return false;
    const char *operation = strchr(callee->name, '_') + 1;
    for (size_t i = 0; i < COUNT_OF(rewritten_atomics); i++) {
        if (!starts_with(operation, rewritten_atomics[i].prefix) ||
            (rewritten_atomics[i].only_for_floats && callee->kind != NUMBER_FLOAT))
            continue;
        EACH_USE (use, callee->function) {
            rewritten_atomics[i].lower(self, LLVMGetUser(use));
        }
        return true;
    }
    return lower_older_atomic(self, callee, operation);
}
