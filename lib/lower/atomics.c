/* Atomics, fences and barriers. */
#include "lower/builtins.h"

#include "device/device.h"

#include <string.h>

/* The values of OpenCL C's constants. */
typedef enum memory_order {
    ORDER_RELAXED = 0,
    ORDER_ACQUIRE = 2,
    ORDER_RELEASE = 3,
    ORDER_ACQ_REL = 4,
    ORDER_SEQ_CST = 5
} memory_order;

typedef enum memory_scope {
    SCOPE_WORK_ITEM,
    SCOPE_WORK_GROUP,
    SCOPE_DEVICE,
    SCOPE_ALL_DEVICES,
    SCOPE_SUB_GROUP
} memory_scope;

enum {
    FENCE_BUFFERS = 3,
    FENCE_ALL = 7
};

static const uint32_t semantics_of[] = {[ORDER_ACQUIRE] = SpvMemorySemanticsAcquireMask,
                                        [ORDER_RELEASE] = SpvMemorySemanticsReleaseMask,
                                        [ORDER_ACQ_REL] = SpvMemorySemanticsAcquireReleaseMask,
                                        [ORDER_SEQ_CST] =
                                            SpvMemorySemanticsSequentiallyConsistentMask};

static const uint32_t scope_of[] = {[SCOPE_WORK_ITEM] = SpvScopeInvocation,
                                    [SCOPE_WORK_GROUP] = SpvScopeWorkgroup,
                                    [SCOPE_DEVICE] = SpvScopeDevice,
                                    [SCOPE_ALL_DEVICES] = SpvScopeCrossDevice,
                                    [SCOPE_SUB_GROUP] = SpvScopeSubgroup};

/* A letter for each argument: f fence flags, s scope, and the order of: b a fence, l a load,
 * w a store, o both. The first name that is a prefix counts. */
static const struct {
    const char *name;
    const char *arguments;
} memory_arguments[] = {
    {"barrier", "f"},
    {"work_group_barrier", "fs"},
    {"sub_group_barrier", "fs"},
    {"intel_work_group_barrier", "fs"},
    {"mem_fence", "f"},
    {"read_mem_fence", "f"},
    {"write_mem_fence", "f"},
    {"atomic_work_item_fence", "fbs"},
    {"atomic_load", "-ls"},
    {"atomic_store", "--ws"},
    {"atomic_flag_clear", "-ws"},
    {"atomic_flag_test_and_set", "-os"},
    {"atomic_exchange", "--os"},
    {"atomic_fetch_", "--os"},
    {"atomic_compare_exchange", "---ols"},
};

static bool is_valid(char role, uint64_t value)
{
    if (role == 'f')
        return value <= FENCE_ALL;
    if (role == 's')
        return value <= SCOPE_SUB_GROUP;
    if (value == ORDER_ACQUIRE || value == ORDER_RELEASE)
        return role != (value == ORDER_ACQUIRE ? 'w' : 'l');
    return value == ORDER_ACQ_REL ? role == 'o' || role == 'b'
                                  : value == ORDER_RELAXED || value == ORDER_SEQ_CST;
}

static uint32_t strongest(const lowering *self, char role)
{
    const ocfe_device *device = self->target->device;
    if (role == 'f')
        return self->target->options->language >= 200 &&
                       device_has(device, "__opencl_c_read_write_images")
                   ? FENCE_ALL
                   : FENCE_BUFFERS;
    if (role == 's' && device_has(device, "__opencl_c_atomic_scope_all_devices"))
        return SCOPE_ALL_DEVICES;
    if (role == 's')
        return device_has(device, "__opencl_c_atomic_scope_device") ? SCOPE_DEVICE
                                                                    : SCOPE_WORK_GROUP;
    if (device_has(device, "__opencl_c_atomic_order_seq_cst"))
        return ORDER_SEQ_CST;
    if (role != 'b' && !device_has(device, "__opencl_c_atomic_order_acq_rel"))
        return ORDER_RELAXED;
    if (role == 'l' || role == 'w')
        return role == 'l' ? ORDER_ACQUIRE : ORDER_RELEASE;
    return ORDER_ACQ_REL;
}

/* Translators and drivers need constants here: given anything else, they abort or guess. The
 * strongest value that the device has is right whatever the program meant. */
void pin_memory_arguments(lowering *self, const builtin *callee)
{
    const char *roles = NULL;
    for (size_t i = 0; i < COUNT_OF(memory_arguments) && !roles; i++)
        if (starts_with(callee->name, memory_arguments[i].name))
            roles = memory_arguments[i].arguments;
    for (unsigned i = 0; roles && roles[i] && i < LLVMCountParams(callee->function); i++) {
        EACH_USE (use, callee->function) {
            LLVMValueRef given = LLVMGetOperand(LLVMGetUser(use), i);
            if (roles[i] != '-' &&
                !(LLVMIsAConstantInt(given) && is_valid(roles[i], LLVMConstIntGetZExtValue(given))))
                LLVMSetOperand(LLVMGetUser(use), i, word_constant(self, strongest(self, roles[i])));
        }
    }
}

static uint32_t argument_or(LLVMValueRef call, unsigned index, uint32_t absent)
{
    return index < LLVMGetNumArgOperands(call)
               ? (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(call, index))
               : absent;
}

static LLVMTypeRef integer_like(const lowering *self, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind)
        return type;
    return LLVMIntTypeInContext(self->context,
                                LLVMGetTypeKind(type) == LLVMDoubleTypeKind ? 64 : 32);
}

/* Gives the value that was there. A failure may not be ordered more strongly than a success. */
static LLVMValueRef build_compare_exchange(lowering *self, LLVMValueRef pointer,
                                           LLVMValueRef expected, LLVMValueRef desired,
                                           memory_scope scope, memory_order success,
                                           memory_order failure)
{
    if (failure == ORDER_SEQ_CST)
        success = ORDER_SEQ_CST;
    else if (failure == ORDER_ACQUIRE && (success == ORDER_RELAXED || success == ORDER_RELEASE))
        success = success == ORDER_RELAXED ? ORDER_ACQUIRE : ORDER_ACQ_REL;
    const recipe exchange = {
        .op = SpvOpAtomicCompareExchange,
        .operands = "r0kkk21",
        .literals = {scope_of[scope], semantics_of[success], semantics_of[failure]}};
    return build_stand_in(self, exchange, LLVMTypeOf(desired),
                          (LLVMValueRef[]){pointer, expected, desired}, 3);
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
        self, LLVMGetOperand(call, 0), expected, desired, argument_or(call, 5, SCOPE_DEVICE),
        argument_or(call, 3, ORDER_SEQ_CST), argument_or(call, 4, ORDER_SEQ_CST));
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

static const struct {
    const char *name;
    SpvOp if_signed, if_unsigned;
    const char *operands;
} older_atomics[] = {
    {"add", SpvOpAtomicIAdd, SpvOpAtomicIAdd, "r0kk1"},
    {"sub", SpvOpAtomicISub, SpvOpAtomicISub, "r0kk1"},
    {"inc", SpvOpAtomicIIncrement, SpvOpAtomicIIncrement, "r0kk"},
    {"dec", SpvOpAtomicIDecrement, SpvOpAtomicIDecrement, "r0kk"},
    {"min", SpvOpAtomicSMin, SpvOpAtomicUMin, "r0kk1"},
    {"max", SpvOpAtomicSMax, SpvOpAtomicUMax, "r0kk1"},
    {"and", SpvOpAtomicAnd, SpvOpAtomicAnd, "r0kk1"},
    {"or", SpvOpAtomicOr, SpvOpAtomicOr, "r0kk1"},
    {"xor", SpvOpAtomicXor, SpvOpAtomicXor, "r0kk1"},
    {"xchg", SpvOpAtomicExchange, SpvOpAtomicExchange, "r0kk1"},
    {"cmpxchg", SpvOpAtomicCompareExchange, SpvOpAtomicCompareExchange, "r0kkk21"},
};

/* The atomics of OpenCL C 1.x are relaxed, and hold across the device. Translator 15 limits them to
 * the work-group. */
static bool lower_older_atomic(lowering *self, const builtin *callee, const char *operation)
{
    for (size_t i = 0; i < COUNT_OF(older_atomics); i++) {
        if (strcmp(operation, older_atomics[i].name) != 0)
            continue;
        const bool is_local = space_of(LLVMGetParam(callee->function, 0)) == SPACE_LOCAL;
        recipe atomic = {.op = callee->kind == NUMBER_UNSIGNED ? older_atomics[i].if_unsigned
                                                               : older_atomics[i].if_signed,
                         .literals = {is_local ? SpvScopeWorkgroup : SpvScopeDevice}};
        strcpy(atomic.operands, older_atomics[i].operands);
        make_stand_in(self, callee->function, atomic);
        return true;
    }
    return false;
}

bool lower_atomic_function(lowering *self, const builtin *callee)
{
    if (!starts_with(callee->name, "atom_") && !starts_with(callee->name, "atomic_"))
        return false;
    const char *operation = strchr(callee->name, '_') + 1;
    if (!starts_with(operation, "compare_exchange_"))
        return lower_older_atomic(self, callee, operation);
    EACH_USE (use, callee->function) {
        lower_compare_exchange(self, LLVMGetUser(use));
    }
    return true;
}

/* A function that repeats a compare-and-exchange until `op` has been applied. */
static LLVMValueRef build_update_loop(lowering *self, LLVMTypeRef pointer_type, LLVMTypeRef type,
                                      LLVMOpcode op)
{
    LLVMValueRef function = add_helper(self, type, (LLVMTypeRef[]){pointer_type, type}, 2);
    LLVMBasicBlockRef blocks[3];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = LLVMAppendBasicBlockInContext(self->context, function, "");
    LLVMTypeRef bits = integer_like(self, type);
    LLVMBuildBr(build_in(self, blocks[0]), blocks[1]);

    LLVMBuilderRef builder = build_in(self, blocks[1]);
    LLVMValueRef guess = LLVMBuildPhi(builder, bits, "");
    LLVMValueRef old = LLVMBuildBitCast(builder, guess, type, "");
    LLVMValueRef updated = LLVMBuildBinOp(builder, op, old, LLVMGetParam(function, 1), "");
    updated = op == LLVMAnd ? LLVMBuildNot(builder, updated, "")
                            : LLVMBuildBitCast(builder, updated, bits, "");
    LLVMValueRef found = build_compare_exchange(self, LLVMGetParam(function, 0), guess, updated,
                                                SCOPE_DEVICE, strongest(self, 'o'), ORDER_RELAXED);
    LLVMAddIncoming(guess, (LLVMValueRef[]){LLVMConstNull(bits), found}, blocks, 2);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, found, guess, ""), blocks[2],
                    blocks[1]);
    LLVMBuildRet(build_in(self, blocks[2]), old);
    return function;
}

static void lower_update(lowering *self, LLVMValueRef instruction)
{
    const LLVMAtomicRMWBinOp op = LLVMGetAtomicRMWBinOp(instruction);
    LLVMValueRef args[] = {LLVMGetOperand(instruction, 0), LLVMGetOperand(instruction, 1)};
    LLVMTypeRef type = LLVMTypeOf(instruction);
    const bool is_word = type == LLVMInt32TypeInContext(self->context) ||
                         type == LLVMInt64TypeInContext(self->context);
    const bool is_float = type == LLVMFloatTypeInContext(self->context) ||
                          type == LLVMDoubleTypeInContext(self->context);
    LLVMOpcode combine = LLVMAnd;
    if (is_float && (op == LLVMAtomicRMWBinOpFAdd || op == LLVMAtomicRMWBinOpFSub)) {
        combine = op == LLVMAtomicRMWBinOpFAdd ? LLVMFAdd : LLVMFSub;
    } else if (!is_word || op != LLVMAtomicRMWBinOpNand) {
        if (!(is_word || is_float) || op > LLVMAtomicRMWBinOpUMin)
            refuse(self, instruction, "this atomic operation has no SPIR-V form for its type");
        return;
    }
    LLVMValueRef loop = build_update_loop(self, LLVMTypeOf(args[0]), type, combine);
    build_before(self, instruction);
    replace(instruction, build_call(self, loop, args, COUNT_OF(args)));
}

/* What the __sync and __atomic functions of GCC become. */
void lower_atomic_instruction(lowering *self, LLVMValueRef instruction)
{
    if (LLVMIsAAtomicRMWInst(instruction)) {
        lower_update(self, instruction);
        return;
    }
    const uint32_t semantics = semantics_of[strongest(self, 'b')] |
                               SpvMemorySemanticsWorkgroupMemoryMask |
                               SpvMemorySemanticsCrossWorkgroupMemoryMask;
    const recipe fence = {.op = SpvOpMemoryBarrier,
                          .operands = "kk",
                          .literals = {scope_of[strongest(self, 's')], semantics}};
    build_before(self, instruction);
    build_stand_in(self, fence, LLVMVoidTypeInContext(self->context), NULL, 0);
    replace(instruction, NULL);
}
