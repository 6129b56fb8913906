/* Gives a function's blocks the order and the edges that SPIR-V demands, and keeps loop hints.
 *
 * The linker orders blocks too, but most builds never link, and translate/loops.c needs this
 * order to tell a back edge. */
#include "lower/lowering.h"

#include <string.h>

enum {
    PARTIAL_COUNT_VERSION = 140
};

typedef struct visit {
    LLVMBasicBlockRef block;
    unsigned successors_left;
} visit;

static void start_visit(lowering *self, buffer *path, LLVMBasicBlockRef block)
{
    uintptr_t *seen = ir_map_slot(self->scratch, block);
    if (!*seen)
        BUFFER_PUSH(path, visit, {block, LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block))});
    *seen = true;
}

/* A block must follow its dominators, as it does in reverse post-order. Taking the last successor
 * first keeps the order of the source wherever that is allowed. */
void order_blocks(lowering *self, LLVMValueRef function)
{
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    if (!LLVMGetNextBasicBlock(entry))
        return;
    ir_map_clear(self->scratch);
    buffer path = {0};
    unsigned reached = 0;
    start_visit(self, &path, entry);
    while (path.size) {
        visit *top = BUFFER_ITEMS(&path, visit) + BUFFER_COUNT(&path, visit) - 1;
        if (top->successors_left) {
            LLVMValueRef terminator = LLVMGetBasicBlockTerminator(top->block);
            start_visit(self, &path, LLVMGetSuccessor(terminator, --top->successors_left));
            continue;
        }
        if (top->block != entry)
            LLVMMoveBasicBlockAfter(top->block, entry);
        reached++;
        buffer_truncate(&path, path.size - sizeof *top);
    }
    self->is_out_of_memory |= path.failed;
    buffer_free(&path);
    if (reached != LLVMCountBasicBlocks(function))
        ir_remove_unreachable_blocks(function);
}

/* An OpPhi may name each predecessor only once. */
static void join_repeated_edges(lowering *self, LLVMValueRef terminator)
{
    const unsigned count = LLVMGetNumSuccessors(terminator);
    if (count < 2 ||
        (count == 2 && LLVMGetSuccessor(terminator, 0) != LLVMGetSuccessor(terminator, 1)))
        return;
    ir_map_clear(self->scratch);
    for (unsigned i = 0; i < count; i++) {
        LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, i);
        if (!LLVMIsAPHINode(LLVMGetFirstInstruction(successor)))
            continue;
        uintptr_t *first_edge = ir_map_slot(self->scratch, successor);
        if (*first_edge)
            ir_join_edges(terminator, (unsigned)*first_edge - 1);
        else
            *first_edge = i + 1;
    }
}

static void read_loop_property(const lowering *self, LLVMValueRef property, recipe *hint)
{
    unsigned length = 0;
    const char *name = LLVMIsAMDNode(property) && LLVMGetNumOperands(property) > 0
                           ? LLVMGetMDString(LLVMGetOperand(property, 0), &length)
                           : NULL;
    static const char prefix[] = "llvm.loop.unroll.";
    if (!name || !starts_with(name, prefix))
        return;
    name += strlen(prefix);
    const uint64_t count =
        strcmp(name, "count") == 0 ? LLVMConstIntGetZExtValue(LLVMGetOperand(property, 1)) : 0;
    if (count == 1 || strcmp(name, "disable") == 0) {
        hint->literals[0] = SpvLoopControlDontUnrollMask;
    } else if (count && target_spirv_version(self->target, PARTIAL_COUNT_VERSION)) {
        hint->literals[0] = SpvLoopControlPartialCountMask;
        hint->literals[1] = (uint32_t)count;
        hint->version = PARTIAL_COUNT_VERSION;
    } else if (count || strcmp(name, "enable") == 0 || strcmp(name, "full") == 0) {
        hint->literals[0] = SpvLoopControlUnrollMask;
    }
}

/* The translator gives several loops one merge block, and reshapes every loop of a module that has
 * any loop metadata. So a stand-in on the back edge carries the hint instead. */
static void carry_loop_hint(lowering *self, LLVMValueRef terminator)
{
    if (!LLVMHasMetadata(terminator))
        return;
    static const char kind_name[] = "llvm.loop";
    const unsigned kind = LLVMGetMDKindIDInContext(self->context, kind_name, sizeof kind_name - 1);
    LLVMValueRef loop = LLVMGetMetadata(terminator, kind);
    if (!loop)
        return;
    recipe hint = {.op = SpvOpLoopMerge};
    for (int i = 1; i < LLVMGetNumOperands(loop); i++)
        read_loop_property(self, LLVMGetOperand(loop, (unsigned)i), &hint);
    LLVMSetMetadata(terminator, kind, NULL);
    if (hint.literals[0]) {
        build_before(self, terminator);
        build_stand_in(self, hint, LLVMVoidTypeInContext(self->context), NULL, 0);
    }
}

static bool has_one_edge_in(LLVMBasicBlockRef block)
{
    LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
    return use && !LLVMGetNextUse(use);
}

void lower_control_flow(lowering *self, LLVMValueRef function)
{
    EACH_BLOCK (block, function) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        if (LLVMIsAIndirectBrInst(terminator) || LLVMIsACallBrInst(terminator))
            continue;
        carry_loop_hint(self, terminator);
        join_repeated_edges(self, terminator);
        if (has_one_edge_in(block))
            ir_merge_into_predecessor(block);
    }
}
