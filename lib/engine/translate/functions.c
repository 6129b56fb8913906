/* Copies the functions, with their true names and linkage, and notes what each needs. */
#include "translate/completion.h"

#include "support/text.h"

bool is_terminator(const uint32_t *instruction)
{
    return spirv_op(instruction) >= SpvOpBranch && spirv_op(instruction) <= SpvOpUnreachable;
}

const recipe *recipe_of(const completion *self, const uint32_t *instruction)
{
    const symbol *callee =
        spirv_is(instruction, SpvOpFunctionCall) ? self->ids[instruction[3]].meaning : NULL;
    return callee && callee->kind == SYMBOL_STAND_IN ? &callee->stand_in : NULL;
}

static void write_linkage(completion *self, uint32_t id, const char *name, SpvLinkageType type)
{
    if (!spirv_write_linkage(SECTION(self, DECORATIONS), id, name, type))
        refuse_module(self, "the name '%.40s...' is too long for SPIR-V", name);
    self->has_linkage = true;
}

static void describe_function(completion *self, const uint32_t *function, bool has_body)
{
    const uint32_t id = function[2];
    const symbol *meaning = self->ids[id].meaning;
    if (!meaning) {
        const char *builtin = has_body ? NULL : spirv_name(&self->edit.notes, id);
        if (builtin)
            refuse_module(self, "the built-in function '%s' has no SPIR-V form", builtin);
        return;
    }
    const char *name = symbols_text(self->symbols, meaning->name);
    /* A driver would take a function with a mangled name for the built-in of that name. */
    if (*name && !(has_body && meaning->kind != SYMBOL_KERNEL && starts_with(name, "_Z")))
        spirv_write_name(SECTION(self, NAMES), id, name);
    else
        spirv_name_function(SECTION(self, NAMES), id);
    if (meaning->kind == SYMBOL_KERNEL)
        describe_kernel(self, function, meaning);
    else if (meaning->kind == SYMBOL_WEAK)
        write_linkage(self, id, name, SpvLinkageTypeLinkOnceODR);
    else if (meaning->kind != SYMBOL_INTERNAL)
        write_linkage(self, id, name, has_body ? SpvLinkageTypeExport : SpvLinkageTypeImport);
}

/* Writes the variables, which must open the first block, and looks ahead for loop hints. */
static void open_body(completion *self, const uint32_t *label)
{
    spirv_write_copy(SECTION(self, FUNCTIONS), label);
    for (const uint32_t *at = label; !spirv_is(at, SpvOpFunctionEnd); at = spirv_next(at)) {
        const recipe *stand_in = recipe_of(self, at);
        if (spirv_is(at, SpvOpLabel))
            label = at;
        else if (spirv_is(at, SpvOpVariable))
            spirv_write_copy(SECTION(self, FUNCTIONS), at);
        else if (stand_in && stand_in->op == SpvOpLoopMerge)
            note_loop_hint(self, label, stand_in);
    }
}

/* Gives the OpFunctionEnd. */
static const uint32_t *write_body(completion *self, uint32_t function, const uint32_t *label)
{
    buffer *out = SECTION(self, FUNCTIONS);
    buffer merge_blocks = {0};
    open_body(self, label);
    write_debug_prologue(self, function, label);
    const uint32_t *at = spirv_next(label);
    for (; !spirv_is(at, SpvOpFunctionEnd); at = spirv_next(at)) {
        if (spirv_is(at, SpvOpLabel))
            label = at;
        if (self->debug && write_debug_position(self, at))
            continue;
        const uint32_t merge = is_terminator(at) ? write_loop_merge(self, label, at) : 0;
        if (merge) {
            SPIRV_WRITE(&merge_blocks, SpvOpLabel, merge);
            spirv_write(&merge_blocks, SpvOpUnreachable, NULL, 0);
        }
        write_instruction(self, function, at);
    }
    buffer_append(out, merge_blocks.data, merge_blocks.size);
    out->failed |= merge_blocks.failed;
    buffer_free(&merge_blocks);
    return at;
}

static const uint32_t *write_function(completion *self, const uint32_t *function)
{
    const uint32_t id = function[2];
    const uint32_t *at = function;
    for (; !spirv_is(at, SpvOpLabel) && !spirv_is(at, SpvOpFunctionEnd); at = spirv_next(at))
        if (spirv_is(at, SpvOpFunction) || spirv_is(at, SpvOpFunctionParameter))
            write_instruction(self, id, at);
    const bool has_body = spirv_is(at, SpvOpLabel);
    describe_function(self, function, has_body);
    if (has_body)
        at = write_body(self, id, at);
    else
        self->graph.facts[id] = COULD_FUSE;
    spirv_write_copy(SECTION(self, FUNCTIONS), at);
    return at;
}

void write_functions(completion *self)
{
    SPIRV_EACH_BETWEEN (at, self->edit.module.functions, self->edit.module.end) {
        if (spirv_is(at, SpvOpFunction) && !self->ids[at[2]].is_dropped)
            at = write_function(self, at);
    }
}
