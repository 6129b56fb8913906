/* Turns the hint on a loop's back edge into an OpLoopMerge in its header. Blocks are in reverse
 * post-order, so a back edge is one that does not lead forward. */
#include "translate/completion.h"

static const uint32_t *terminator_of(const uint32_t *label)
{
    while (!is_terminator(label))
        label = spirv_next(label);
    return label;
}

/* The label that a branch leads to when its condition is `outcome`; NULL for other terminators. */
static const uint32_t *branch_target(const completion *self, const uint32_t *branch, bool outcome)
{
    if (spirv_is(branch, SpvOpBranchConditional))
        return spirv_definition(&self->edit.module, branch[outcome ? 2 : 3]);
    return spirv_is(branch, SpvOpBranch) ? spirv_definition(&self->edit.module, branch[1]) : NULL;
}

void note_loop_hint(completion *self, const uint32_t *label, const recipe *hint)
{
    const uint32_t *header = branch_target(self, terminator_of(label), true);
    if (header && header <= label) {
        self->ids[header[1]].latch = label;
        self->ids[header[1]].hint = hint;
    }
}

/* The block at which the loop's condition leaves it, unless another loop ends there too; or 0. */
static uint32_t claim_exit(completion *self, const uint32_t *latch, const uint32_t *branch)
{
    const uint32_t *exit = branch_target(self, branch, false);
    if (exit <= latch || self->ids[exit[1]].is_merge)
        return 0;
    self->ids[exit[1]].is_merge = true;
    return exit[1];
}

uint32_t write_loop_merge(completion *self, const uint32_t *label, const uint32_t *terminator)
{
    const id_facts *header = &self->ids[label[1]];
    if (!header->latch || !branch_target(self, terminator, true))
        return 0;
    uint32_t exit = claim_exit(self, header->latch, terminator_of(header->latch));
    if (!exit)
        exit = claim_exit(self, header->latch, terminator);
    const uint32_t merge = exit ? exit : spirv_edit_new_id(&self->edit);
    static const recipe plain_unroll = {.literals = {SpvLoopControlUnrollMask}};
    const recipe *hint = header->hint;
    if (hint->version && !affords_version(self, hint->version))
        hint = &plain_unroll;
    const uint32_t *control = hint->literals;
    need_version(self, hint->version);
    spirv_write(SECTION(self, FUNCTIONS), SpvOpLoopMerge,
                (const uint32_t[]){merge, header->latch[1], control[0], control[1]},
                control[1] ? 4 : 3);
    return exit ? 0 : merge;
}
