/* Translator 15 writes blocks in LLVM's order, where one can precede its dominator; SPIR-V forbids
 * that. It is enough that each block follows one of its predecessors, so a block that nothing has
 * branched to yet is held back until something does. A good order stays as it is.
 *
 * This is for objects from other compilers. Lowering has ordered the blocks of ocfe's own. */
#include "link/linker.h"

#include <stdlib.h>

typedef struct block {
    link_span words;
    bool is_reached;
} block;

static void list_blocks(const uint32_t *function, buffer *blocks, link_span *head, link_span *tail)
{
    const uint32_t *end = spirv_function_end(function);
    *head = (link_span){function, end};
    *tail = (link_span){end, end};
    link_span *open = head;
    SPIRV_EACH_BETWEEN (instruction, function, end) {
        if (spirv_is(instruction, SpvOpFunctionEnd)) {
            open->end = tail->begin = instruction;
        } else if (spirv_is(instruction, SpvOpLabel)) {
            open->end = instruction;
            block *added = buffer_extend(blocks, sizeof *added);
            if (!added)
                return;
            *added = (block){{instruction, end}, open == head};
            open = &added->words;
        }
    }
}

static int compare_label(const void *label, const void *item)
{
    const uint32_t *begin = ((const block *)item)->words.begin;
    return ((const uint32_t *)label > begin) - ((const uint32_t *)label < begin);
}

/* Marks where `from` leads, and releases those of the blocks that lie before `position`. */
static void follow(const spirv_module *module, buffer *blocks, link_span from,
                   const block *position, buffer *spans)
{
    SPIRV_EACH_BETWEEN (instruction, from.begin, from.end) {
        const SpvOp op = spirv_op(instruction);
        if (op != SpvOpBranch && op != SpvOpBranchConditional && op != SpvOpSwitch)
            continue;
        spirv_ids ids = spirv_ids_of(module, instruction);
        for (uint32_t at; (at = spirv_next_id(&ids));) {
            const uint32_t *label = spirv_definition(module, instruction[at]);
            block *next = label ? bsearch(label, blocks->data, BUFFER_COUNT(blocks, block),
                                          sizeof *next, compare_label)
                                : NULL;
            if (next && !next->is_reached && next < position)
                BUFFER_PUSH(spans, link_span, next->words);
            if (next)
                next->is_reached = true;
        }
    }
}

void link_order_function(const spirv_module *module, const uint32_t *function, buffer *spans)
{
    buffer blocks = {0};
    link_span head;
    link_span tail;
    list_blocks(function, &blocks, &head, &tail);
    const block *all = BUFFER_ITEMS(&blocks, const block);
    const size_t count = BUFFER_COUNT(&blocks, block);

    BUFFER_PUSH(spans, link_span, head);
    size_t followed = 1;
    for (size_t i = 0; i < count; i++) {
        if (all[i].is_reached)
            BUFFER_PUSH(spans, link_span, all[i].words);
        while (followed < BUFFER_COUNT(spans, link_span))
            follow(module, &blocks, BUFFER_ITEMS(spans, link_span)[followed++], &all[i], spans);
    }
    for (size_t i = 0; i < count; i++) {
        if (!all[i].is_reached)
            BUFFER_PUSH(spans, link_span, all[i].words);
    }
    BUFFER_PUSH(spans, link_span, tail);
    spans->failed |= blocks.failed;
    buffer_free(&blocks);
}
