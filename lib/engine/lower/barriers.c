/* Barriers and fences. Translators give them the same scopes and orders on every device. */
#include "lower/memory_model.h"

#include <string.h>

typedef struct fence {
    SpvScope members; /* who waits, or SpvScopeInvocation for a fence that is no barrier */
    SpvScope scope;
    memory_order order;
} fence;

static const struct {
    const char *name;
    fence defaults;
} fences[] = {
    {"barrier", {SpvScopeWorkgroup, SpvScopeWorkgroup, ORDER_SEQ_CST}},
    {"work_group_barrier", {SpvScopeWorkgroup, SpvScopeWorkgroup, ORDER_SEQ_CST}},
    {"sub_group_barrier", {SpvScopeSubgroup, SpvScopeSubgroup, ORDER_SEQ_CST}},
    {"mem_fence", {SpvScopeInvocation, SpvScopeWorkgroup, ORDER_ACQ_REL}},
    {"read_mem_fence", {SpvScopeInvocation, SpvScopeWorkgroup, ORDER_ACQUIRE}},
    {"write_mem_fence", {SpvScopeInvocation, SpvScopeWorkgroup, ORDER_RELEASE}},
    {"atomic_work_item_fence", {SpvScopeInvocation, SpvScopeWorkgroup, ORDER_SEQ_CST}},
};

static void build_instruction(lowering *self, fence wanted, uint64_t flags)
{
    uint32_t semantics = device_lacks_order(self->target->device, MEMORY_FENCE, wanted.order)
                             ? strongest_order(self, MEMORY_FENCE)
                             : wanted.order;
    if (flags & FENCE_LOCAL)
        semantics |= SpvMemorySemanticsWorkgroupMemoryMask;
    if (flags & FENCE_GLOBAL)
        semantics |= SpvMemorySemanticsCrossWorkgroupMemoryMask;
    if (flags & FENCE_IMAGE)
        semantics |= SpvMemorySemanticsImageMemoryMask;
    const bool is_barrier = wanted.members != SpvScopeInvocation;
    recipe instruction = {.op = is_barrier ? SpvOpControlBarrier : SpvOpMemoryBarrier};
    if (is_barrier)
        recipe_append(&instruction, USE_INT_CONSTANT, wanted.members);
    recipe_append(&instruction, USE_INT_CONSTANT, wanted.scope);
    recipe_append(&instruction, USE_INT_CONSTANT, semantics);
    build_stand_in(self, instruction, LLVMVoidTypeInContext(self->context), NULL, 0);
}

/* Images are ordered only for a work-item or a work-group, so buffers of another scope need an
 * instruction of their own. */
static void build_fence(lowering *self, fence wanted, uint64_t flags)
{
    const bool is_wider = wanted.scope == SpvScopeDevice || wanted.scope == SpvScopeCrossDevice;
    if (is_wider && flags > FENCE_IMAGE) {
        build_instruction(self, wanted, flags - FENCE_IMAGE);
        flags = FENCE_IMAGE;
    }
    if (flags & FENCE_IMAGE && wanted.scope != SpvScopeInvocation)
        wanted.scope = SpvScopeWorkgroup;
    build_instruction(self, wanted, flags);
}

void build_full_fence(lowering *self)
{
    const fence full = {SpvScopeInvocation, device_scope(self, MEMORY_FENCE), ORDER_SEQ_CST};
    build_fence(self, full, FENCE_LOCAL | FENCE_GLOBAL);
}

static void lower_fence(lowering *self, LLVMValueRef call, fence wanted)
{
    const bool is_barrier = wanted.members != SpvScopeInvocation;
    wanted.scope = scope_argument(call, is_barrier ? 1 : 2, wanted.scope);
    if (!is_barrier)
        wanted.order = order_argument(call, 1, wanted.order);
    build_before(self, call);
    build_fence(self, wanted, LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0)));
    replace(call, NULL);
}

bool lower_barrier(lowering *self, const builtin *callee)
{
    for (size_t i = 0; i < COUNT_OF(fences); i++) {
        if (strcmp(callee->name, fences[i].name) != 0)
            continue;
        EACH_USE (use, callee->function) {
            lower_fence(self, LLVMGetUser(use), fences[i].defaults);
        }
        return true;
    }
    return false;
}
