/* A `goto` into a loop gives it several entries. rusticl 25.0 may then end the kernel early, and
 * PoCL 7.1 may crash (test/cases/launch/goto_into_loop.cl).
 *
 * So every edge to an entry is led, by a block of its own, to one new header. That holds the phis
 * of all the entries, and switches on which was meant. Every definition still dominates its uses.
 *
 * It relies on ocfe's order of blocks, in which each that is reached follows a predecessor. */
#include "workarounds/pass.h"

#include <stdlib.h>

typedef struct edge {
    struct block *from, *to;
    struct edge *next_in, *next_out;
    uint32_t detour; /* the label of its own block, if it is led to the header */
} edge;

typedef struct block {
    const uint32_t *label, *branch;
    edge *first_in, *first_out;
    const struct block *reaches; /* the head of the latest search that it has a path to */
    const struct block *loop;    /* the same, if that head has a path to it too */
    struct block *next_listed;
    uint32_t selector; /* for an entry: the constant that stands for it */
} block;

typedef struct flow_graph {
    spirv_editor *edit;
    block *blocks, *blocks_end;
    edge *edges, *edges_end;
} flow_graph;

#define EACH_BLOCK(item, self)                                                                     \
    for (block *item = (self)->blocks; (item) < (self)->blocks_end; (item)++)

static bool is_choice(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpBranchConditional) || spirv_is(instruction, SpvOpSwitch);
}

static bool is_branch(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpBranch) || is_choice(instruction);
}

/* It takes one choice to pick an entry, and another to leave the loop. */
bool may_have_irreducible_loops(const spirv_module *outline, device_driver driver)
{
    (void)driver;
    size_t choices = 0;
    SPIRV_EACH (instruction, outline) {
        if (is_choice(instruction) && ++choices == 2)
            return true;
    }
    return false;
}

static int compare_label(const void *label, const void *item)
{
    const uint32_t *own = ((const block *)item)->label;
    return ((const uint32_t *)label > own) - ((const uint32_t *)label < own);
}

/* NULL if `id` is not a label of the function. */
static block *find_block(const flow_graph *self, uint32_t id)
{
    const uint32_t *label = spirv_definition(&self->edit->module, id);
    return label ? bsearch(label, self->blocks, (size_t)(self->blocks_end - self->blocks),
                           sizeof(block), compare_label)
                 : NULL;
}

static void add_edges(flow_graph *self, block *from)
{
    spirv_ids ids = spirv_ids_of(&self->edit->module, from->branch);
    for (uint32_t at; (at = spirv_next_id(&ids));) {
        block *to = find_block(self, from->branch[at]);
        if (!to || (to->first_in && to->first_in->from == from))
            continue;
        *self->edges_end = (edge){from, to, to->first_in, from->first_out, 0};
        to->first_in = from->first_out = self->edges_end++;
    }
}

static bool read_flow_graph(flow_graph *self, const uint32_t *function, const uint32_t *end)
{
    size_t labels = 0;
    size_t branch_words = 0;
    SPIRV_EACH_BETWEEN (instruction, function, end) {
        labels += spirv_is(instruction, SpvOpLabel);
        branch_words += is_branch(instruction) ? spirv_length(instruction) : 0;
    }
    self->blocks = self->blocks_end = calloc(labels + 1, sizeof(block));
    self->edges = self->edges_end = calloc(branch_words + 1, sizeof(edge));
    if (!self->blocks || !self->edges)
        return false;
    SPIRV_EACH_BETWEEN (instruction, function, end) {
        if (spirv_is(instruction, SpvOpLabel))
            self->blocks_end++->label = instruction;
        else if (is_branch(instruction) && self->blocks_end > self->blocks)
            self->blocks_end[-1].branch = instruction;
    }
    EACH_BLOCK (item, self) {
        if (item->branch && (item == self->blocks || item->first_in))
            add_edges(self, item);
    }
    return true;
}

/* Marks the blocks, from `head` onwards, that have a path to it through such blocks. */
static void mark_paths_to(block *head)
{
    head->reaches = head;
    for (block *at = head; at; at = at->next_listed) {
        for (const edge *in = at->first_in; in; in = in->next_in) {
            if (in->from < head || in->from->reaches == head)
                continue;
            in->from->reaches = head;
            in->from->next_listed = at->next_listed;
            at->next_listed = in->from;
        }
    }
}

/* Lists, after `head`, the later blocks that share a loop with it. */
static void list_loop(block *head)
{
    head->next_listed = NULL;
    mark_paths_to(head);
    head->next_listed = NULL;
    head->loop = head;
    for (block *at = head; at; at = at->next_listed) {
        for (const edge *out = at->first_out; out; out = out->next_out) {
            if (out->to->reaches != head || out->to->loop == head)
                continue;
            out->to->loop = head;
            out->to->next_listed = at->next_listed;
            at->next_listed = out->to;
        }
    }
}

static bool is_entry(const block *member)
{
    for (const edge *in = member->first_in; in; in = in->next_in)
        if (in->from->loop != member->loop)
            return true;
    return false;
}

/* Leaves only the entries in the list that starts at `head`, which is one itself. */
static void keep_entries(block *head)
{
    for (block *at = head; at->next_listed;) {
        if (is_entry(at->next_listed))
            at = at->next_listed;
        else
            at->next_listed = at->next_listed->next_listed;
    }
}

/* Rewrites a block's branch, and puts its detours after it. */
static void write_detours(const flow_graph *self, const block *from, uint32_t header)
{
    buffer *out = spirv_edit_replace(self->edit, from->branch);
    uint32_t *branch = spirv_write_copy(out, from->branch);
    spirv_ids ids = spirv_ids_of(&self->edit->module, from->branch);
    for (uint32_t at; branch && (at = spirv_next_id(&ids));) {
        for (const edge *way = from->first_out; way; way = way->next_out)
            if (way->detour && way->to->label[1] == branch[at])
                branch[at] = way->detour;
    }
    for (const edge *way = from->first_out; way; way = way->next_out) {
        if (way->detour) {
            SPIRV_WRITE(out, SpvOpLabel, way->detour);
            SPIRV_WRITE(out, SpvOpBranch, header);
        }
    }
}

static uint32_t value_from(const uint32_t *phi, const block *predecessor)
{
    for (uint32_t at = 3; at + 1 < spirv_length(phi); at += 2)
        if (phi[at + 1] == predecessor->label[1])
            return phi[at];
    return 0;
}

/* A phi of `entry` keeps its id in the header, and is undefined on the way to another entry. */
static void move_phi(const flow_graph *self, const block *head, const block *entry,
                     const uint32_t *phi)
{
    const uint32_t undefined = spirv_edit_new_id(self->edit);
    SPIRV_WRITE(&self->edit->added[SPIRV_GLOBALS], SpvOpUndef, phi[1], undefined);
    spirv_edit_replace(self->edit, phi);
    buffer *out = spirv_edit_insert_before(self->edit, head->label);
    const size_t start = spirv_begin(out, SpvOpPhi);
    buffer_append(out, phi + 1, 2 * sizeof *phi);
    for (const edge *way = self->edges; way < self->edges_end; way++) {
        if (way->detour) {
            spirv_write_word(out, way->to == entry ? value_from(phi, way->from) : undefined);
            spirv_write_word(out, way->detour);
        }
    }
    self->edit->failed |= !spirv_end(out, start);
}

static void write_switch(const flow_graph *self, const block *head, uint32_t selector_type)
{
    const uint32_t selector = spirv_edit_new_id(self->edit);
    buffer *out = spirv_edit_insert_before(self->edit, head->label);
    size_t start = spirv_begin(out, SpvOpPhi);
    spirv_write_word(out, selector_type);
    spirv_write_word(out, selector);
    for (const edge *way = self->edges; way < self->edges_end; way++) {
        if (way->detour) {
            spirv_write_word(out, way->to->selector);
            spirv_write_word(out, way->detour);
        }
    }
    self->edit->failed |= !spirv_end(out, start);

    start = spirv_begin(out, SpvOpSwitch);
    spirv_write_word(out, selector);
    spirv_write_word(out, head->label[1]);
    for (const block *entry = head->next_listed; entry; entry = entry->next_listed) {
        spirv_write_word(out, (uint32_t)(entry - head));
        spirv_write_word(out, entry->label[1]);
    }
    self->edit->failed |= !spirv_end(out, start);
}

/* `head` starts the list of the entries. */
static void add_header(const flow_graph *self, block *head)
{
    spirv_editor *edit = self->edit;
    const uint32_t header = spirv_edit_new_id(edit);
    const uint32_t selector_type = spirv_edit_type(edit, SpvOpTypeInt, (uint32_t[]){32, 0}, 2);
    for (block *entry = head; entry; entry = entry->next_listed) {
        entry->selector = spirv_edit_constant(edit, selector_type, (uint64_t)(entry - head));
        for (edge *in = entry->first_in; in; in = in->next_in)
            in->detour = spirv_edit_new_id(edit);
    }
    EACH_BLOCK (from, self) {
        if (from->first_out)
            write_detours(self, from, header);
    }
    SPIRV_WRITE(spirv_edit_insert_before(edit, head->label), SpvOpLabel, header);
    for (const block *entry = head; entry; entry = entry->next_listed) {
        SPIRV_EACH_BETWEEN (instruction, entry->label, entry->branch) {
            if (spirv_is(instruction, SpvOpPhi))
                move_phi(self, head, entry, instruction);
        }
    }
    write_switch(self, head, selector_type);
}

/* Gives the first loop that has several entries one header. False if there is no such loop. */
static bool join_entries(const flow_graph *self)
{
    EACH_BLOCK (head, self) {
        list_loop(head);
        keep_entries(head);
        if (head->next_listed) {
            add_header(self, head);
            return true;
        }
    }
    return false;
}

void reduce_loops(pass *self)
{
    const spirv_module *module = &self->edit.module;
    for (const uint32_t *function = module->functions, *end; function < module->end;
         function = end) {
        end = spirv_function_end(function);
        flow_graph flow = {.edit = &self->edit};
        if (read_flow_graph(&flow, function, end))
            self->runs_again |= join_entries(&flow);
        else
            self->edit.failed = true;
        free(flow.blocks);
        free(flow.edges);
    }
}
