/* PoCL 7.1 makes two kinds of sub-group that go wrong:
 *
 * - Unless a kernel requires a size, a sub-group is a whole row of the work-group, which may be
 *   wider than a mask (test/cases/launch/mask_in_wide_group.cl). It is cut into equal slices.
 * - If a required size does not divide the work-group, the last sub-group is not counted, reports
 *   the full size, and reads and writes past its end (test/cases/launch/short_sub_group.cl).
 *
 * A kernel that could meet either gets a copy of itself, in which the library answers for the
 * driver, and starts by choosing between the two. So an ordinary launch runs the code that it
 * would have run anyway. A choice at each collective would not do: PoCL's build time doubles with
 * every barrier that may be skipped. */
#include "reflect/masks.h"
#include "support/text.h"
#include "workarounds/pass.h"

#include <spirv/unified1/OpenCLDebugInfo100.h>
#include <stdlib.h>
#include <string.h>

/* What is known of a function. */
enum {
    /* From what it reaches: */
    USES_MASKS = 1 << 0,
    USES_LIBRARY = 1 << 1, /* its sub-group functions, those of masks among them */
    EMULABLE = 1 << 2,
    NOT_EMULABLE = 1 << 3,
    /* From the kernels that reach it: */
    RUNS_SLICED = 1 << 4,
    RUNS_SHORT = 1 << 5
};

/* The copies for one kind of sub-group. */
typedef struct copier {
    pass *owner;
    const char *family; /* of the library's functions */
    uint32_t fact;      /* of the functions that run so */
    uint32_t *new_ids;  /* by id; 0 until one is needed */
    buffer instruction; /* the one being copied */
} copier;

static bool is_required_size(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpExecutionMode) &&
           instruction[2] == SpvExecutionModeSubgroupSize;
}

static uint32_t facts_of_name(const char *name)
{
    if (!name || !starts_with(name, SUB_GROUP_FUNCTION_PREFIX))
        return 0;
    return USES_LIBRARY | (starts_with(name, MASK_FUNCTION_PREFIX) ? USES_MASKS : 0U);
}

/* For an unnamed driver, only kernels that use ocfe's own extensions are made larger. */
static bool may_be_short(uint32_t facts, device_driver driver)
{
    return driver == DRIVER_POCL || facts & USES_LIBRARY;
}

bool may_have_odd_sub_groups(const spirv_module *outline, device_driver driver)
{
    bool requires_size = false;
    uint32_t facts = 0;
    SPIRV_EACH (instruction, outline) {
        if (spirv_is(instruction, SpvOpDecorate) || spirv_is(instruction, SpvOpFunction))
            break;
        requires_size |= is_required_size(instruction);
        if (spirv_is(instruction, SpvOpName))
            facts |= facts_of_name((const char *)(instruction + 2));
    }
    return facts & USES_MASKS || (requires_size && may_be_short(facts, driver));
}

static void survey_functions(pass *self)
{
    const spirv_module *module = &self->edit.module;
    uint32_t *facts = NULL;
    SPIRV_EACH_BETWEEN (instruction, module->functions, module->end) {
        if (spirv_is(instruction, SpvOpFunction)) {
            facts = &self->graph.facts[instruction[2]];
            *facts = facts_of_name(spirv_name(&self->edit.notes, instruction[2]));
        }
        const sub_group_use use = sub_group_use_of(self, instruction);
        if (facts && use != SUB_GROUP_UNAFFECTED)
            *facts |= use == SUB_GROUP_EMULABLE ? EMULABLE : NOT_EMULABLE;
    }
    spirv_graph_spread_up(&self->graph, USES_MASKS | USES_LIBRARY | EMULABLE | NOT_EMULABLE);
}

/* RUNS_SLICED, RUNS_SHORT or 0. */
static uint32_t risk_of_kernel(const pass *self, uint32_t kernel)
{
    uint32_t lanes = 0;
    uint64_t row = 0, items = 0; /* 0: any */
    SPIRV_EACH_NOTE (note, &self->edit.notes, kernel) {
        const uint32_t *mode = note->instruction;
        if (is_required_size(mode)) {
            lanes = spirv_word(mode, 3);
        } else if (spirv_is(mode, SpvOpExecutionMode) && mode[2] == SpvExecutionModeLocalSize) {
            row = spirv_word(mode, 3);
            items = row * spirv_word(mode, 4) * spirv_word(mode, 5);
        }
    }
    const uint32_t facts = self->graph.facts[kernel];
    if (!(facts & EMULABLE))
        return 0;
    if (lanes)
        return may_be_short(facts, self->driver) && (!items || items % lanes) ? RUNS_SHORT : 0;
    return facts & USES_MASKS && !(facts & NOT_EMULABLE) && (!row || row > MASK_BITS) ? RUNS_SLICED
                                                                                      : 0;
}

static bool is_copied(const copier *self, uint32_t function)
{
    const uint32_t facts = self->owner->graph.facts[function];
    return facts & self->fact && facts & EMULABLE;
}

/* What `id` is in the copies. */
static uint32_t new_id_of(copier *self, uint32_t id)
{
    spirv_editor *edit = &self->owner->edit;
    const uint32_t *definition = spirv_definition(&edit->module, id);
    if (!definition || (spirv_is(definition, SpvOpFunction) && !is_copied(self, id)))
        return id;
    if (definition < edit->module.functions)
        return self->new_ids[id] ? self->new_ids[id] : id;
    if (!self->new_ids[id])
        self->new_ids[id] = spirv_edit_new_id(edit);
    return self->new_ids[id];
}

static void copy_decorations(copier *self, uint32_t id)
{
    spirv_editor *edit = &self->owner->edit;
    SPIRV_EACH_NOTE (note, &edit->notes, id) {
        if (!spirv_is(note->instruction, SpvOpDecorate) ||
            note->instruction[2] == SpvDecorationLinkageAttributes)
            continue;
        uint32_t *copy = spirv_write_copy(&edit->added[SPIRV_DECORATIONS], note->instruction);
        if (copy)
            copy[1] = new_id_of(self, id);
    }
}

static void copy_instruction(copier *self, const uint32_t *original)
{
    spirv_editor *edit = &self->owner->edit;
    buffer_truncate(&self->instruction, 0);
    uint32_t *copy = spirv_write_copy(&self->instruction, original);
    if (!copy)
        return;
    spirv_ids ids = spirv_ids_of(&edit->module, original);
    for (uint32_t at; (at = spirv_next_id(&ids));)
        copy[at] = new_id_of(self, original[at]);
    /* Intel's CPU runtime miscompiles group operations in functions that it does not inline. */
    if (spirv_is(copy, SpvOpFunction))
        copy[3] = SpvFunctionControlInlineMask;

    buffer *out = &edit->added[SPIRV_FUNCTIONS];
    if (sub_group_use_of(self->owner, original) == SUB_GROUP_EMULABLE) {
        write_emulation(self->owner, out, self->family, original, copy);
    } else {
        spirv_write_copy(out, copy);
        copy_decorations(self, spirv_result(original));
    }
}

static bool is_debug(const spirv_module *module, const uint32_t *instruction, uint32_t number)
{
    return spirv_is(instruction, SpvOpExtInst) && instruction[4] == number &&
           spirv_is_debug_information(module, instruction);
}

/* A copy has scopes and variables of its own, so that a debugger stops in it too. */
static void copy_description(copier *self, const uint32_t *original)
{
    static const uint32_t local_kinds[] = {
        OpenCLDebugInfo100DebugFunction, OpenCLDebugInfo100DebugLexicalBlock,
        OpenCLDebugInfo100DebugLexicalBlockDiscriminator, OpenCLDebugInfo100DebugInlinedAt,
        OpenCLDebugInfo100DebugLocalVariable};
    spirv_editor *edit = &self->owner->edit;
    bool is_local = false;
    for (size_t i = 0; i < COUNT_OF(local_kinds); i++)
        is_local |= is_debug(&edit->module, original, local_kinds[i]);
    buffer_truncate(&self->instruction, 0);
    uint32_t *copy = is_local ? spirv_write_copy(&self->instruction, original) : NULL;
    if (!copy)
        return;
    spirv_ids ids = spirv_ids_of(&edit->module, original);
    for (uint32_t at; (at = spirv_next_id(&ids));)
        copy[at] = new_id_of(self, original[at]);
    if (memcmp(copy, original, self->instruction.size) != 0) {
        copy[2] = self->new_ids[original[2]] = spirv_edit_new_id(edit);
        spirv_write_copy(&edit->added[SPIRV_DEBUG_INFO], copy);
    }
}

/* LLVM in a driver cannot inline a described function at a call that has no scope. */
static void write_scope_of(spirv_editor *edit, buffer *out, const uint32_t *function)
{
    const uint32_t *at = function;
    while (!spirv_is(at, SpvOpFunctionEnd) &&
           !is_debug(&edit->module, at, OpenCLDebugInfo100DebugScope))
        at = spirv_next(at);
    uint32_t *copy = spirv_is(at, SpvOpExtInst) ? spirv_write_copy(out, at) : NULL;
    if (copy)
        copy[2] = spirv_edit_new_id(edit);
}

/* Starts the kernel with: if (is_needed()) { copy(arguments); end(); return; } */
static void write_choice(copier *self, const uint32_t *kernel)
{
    spirv_editor *edit = &self->owner->edit;
    const uint32_t *first_label = first_label_of(kernel);
    /* The old label stays with the old statements, for the sake of any OpPhi that names it. */
    SPIRV_WRITE(spirv_edit_replace(edit, first_label), SpvOpLabel, spirv_edit_new_id(edit));

    buffer *out = spirv_edit_insert_before(edit, spirv_first_statement(kernel));
    const uint32_t is_needed = spirv_edit_new_id(edit);
    const uint32_t copy_label = spirv_edit_new_id(edit);
    write_library_call(
        self->owner, out, self->family,
        (library_call){.name = "is_needed",
                       .result_type = "bool",
                       .result_type_id = spirv_edit_type(edit, SpvOpTypeBool, NULL, 0),
                       .result = is_needed});
    SPIRV_WRITE(out, SpvOpBranchConditional, is_needed, copy_label, first_label[1]);
    SPIRV_WRITE(out, SpvOpLabel, copy_label);
    write_scope_of(edit, out, kernel);
    const size_t call = spirv_begin(out, SpvOpFunctionCall);
    spirv_write_word(out, kernel[1]);
    spirv_write_word(out, spirv_edit_new_id(edit));
    spirv_write_word(out, new_id_of(self, kernel[2]));
    for (const uint32_t *parameter = kernel; (parameter = spirv_next_parameter(parameter));)
        spirv_write_word(out, parameter[2]);
    edit->failed |= !spirv_end(out, call);
    write_library_call(self->owner, out, self->family,
                       (library_call){.name = "end",
                                      .result_type = "void",
                                      .result_type_id = kernel[1],
                                      .result = spirv_edit_new_id(edit)});
    spirv_end(out, spirv_begin(out, SpvOpReturn));
    spirv_write_copy(out, first_label);
}

/* A driver built on the translator takes a function of the kernel's name for the kernel, and the
 * entry point for a mere wrapper, which it drops. The link that follows gives another name. */
static void unname_namesakes(spirv_editor *edit, const uint32_t *entry)
{
    SPIRV_EACH_GLOBAL (name, &edit->module) {
        if (spirv_is(name, SpvOpName) && name[1] != entry[2] &&
            strcmp(spirv_string(name, 2), spirv_string(entry, 3)) == 0)
            spirv_edit_replace(edit, name);
    }
}

static void add_kernel_copies(pass *owner, const char *family, uint32_t fact)
{
    const spirv_module *module = &owner->edit.module;
    copier self = {owner, family, fact, calloc(module->bound, sizeof *self.new_ids), {0}};
    if (!self.new_ids) {
        owner->edit.failed = true;
        return;
    }
    SPIRV_EACH_GLOBAL (entry, module) {
        if (spirv_is(entry, SpvOpEntryPoint) && !self.new_ids[entry[2]] &&
            risk_of_kernel(owner, entry[2]) == fact) {
            owner->graph.facts[entry[2]] |= fact;
            unname_namesakes(&owner->edit, entry);
            write_choice(&self, spirv_definition(module, entry[2]));
        }
    }
    spirv_graph_spread_down(&owner->graph, fact);
    SPIRV_EACH_GLOBAL (instruction, module)
        copy_description(&self, instruction);
    bool is_copying = false;
    SPIRV_EACH_BETWEEN (instruction, module->functions, module->end) {
        if (spirv_is(instruction, SpvOpFunction))
            is_copying = is_copied(&self, instruction[2]);
        if (is_copying)
            copy_instruction(&self, instruction);
    }
    owner->edit.failed |= self.instruction.failed;
    buffer_free(&self.instruction);
    free(self.new_ids);
}

void emulate_odd_sub_groups(pass *self)
{
    survey_functions(self);
    add_kernel_copies(self, "sliced", RUNS_SLICED);
    add_kernel_copies(self, "counted", RUNS_SHORT);
}
