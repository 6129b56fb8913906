/* Copies types, constants, variables and strings, each after what it refers to, and merges the
 * equal ones. The walk keeps its own stack, since chains of constants can be very long. */
#include "link/checksum.h"
#include "link/linker.h"

/* Stands in a unit's `ids` while a global waits for its operands. */
static const uint32_t WAITING = UINT32_MAX;

typedef struct frame {
    link_place place;
    link_place target;    /* of an imported variable; else `place` */
    spirv_ids operands;   /* those not yet visited */
    uint32_t promised_id; /* of a pointer type that was declared ahead */
} frame;

typedef struct walk {
    linker *linker;
    size_t open_types;
} walk;

static bool is_type(const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    return op >= SpvOpTypeVoid && op <= SpvOpTypePipe;
}

/* A composite too long for one instruction goes on in the next ones. */
static const uint32_t *continuation(const link_unit *unit, const uint32_t *instruction)
{
    const uint32_t *next = spirv_next(instruction);
    if (next == unit->module.end)
        return NULL;
    return spirv_is(next, SpvOpTypeStructContinuedINTEL) ||
                   spirv_is(next, SpvOpConstantCompositeContinuedINTEL) ||
                   spirv_is(next, SpvOpSpecConstantCompositeContinuedINTEL)
               ? next
               : NULL;
}

static link_section section_of(const uint32_t *instruction)
{
    if (spirv_is(instruction, SpvOpExtInstImport))
        return SECTION_INSTRUCTION_SETS;
    return spirv_is(instruction, SpvOpString) ? SECTION_SOURCE : SECTION_GLOBALS;
}

static void push(walk *self, link_place place, uint32_t promised_id)
{
    const uint32_t *instruction = link_definition(place);
    const link_place target =
        spirv_is(instruction, SpvOpVariable) ? link_resolve(self->linker, place) : place;
    if (!promised_id)
        place.unit->ids[place.id] = WAITING;
    self->open_types += is_type(instruction);
    BUFFER_PUSH(&self->linker->frames, frame,
                {place, target, spirv_ids_of(&place.unit->module, instruction), promised_id});
    if (self->linker->frames.failed)
        link_out_of_memory(self->linker);
}

/* A pointer that closes a cycle of types is declared now, and defined once no type is open. */
static void promise_pointer(linker *self, link_place place, const uint32_t *declaration)
{
    const uint32_t id = place.unit->ids[place.id] = link_new_id(self, place);
    SPIRV_WRITE(&self->sections[SECTION_GLOBALS], SpvOpTypeForwardPointer, id, declaration[2]);
    BUFFER_PUSH(&self->pending_pointers, link_place, place);
}

static void report_cycle(linker *self, link_place place)
{
    if (spirv_is(link_definition(place), SpvOpVariable))
        link_error(self, "the initialiser of '%s' depends on its own address, which SPIR-V forbids",
                   link_name_of(place));
    else
        link_reject(self, place.unit, "the id %u is defined in terms of itself", place.id);
    self->stopped = true;
}

static void visit(walk *self, link_place place)
{
    const uint32_t *instruction = link_definition(place);
    if (!instruction || instruction >= place.unit->module.functions ||
        spirv_is(instruction, SpvOpExtInst)) {
        link_id(self->linker, place.unit, place.id);
    } else if (place.unit->ids[place.id] == WAITING) {
        report_cycle(self->linker, place);
    } else if (!place.unit->ids[place.id]) {
        const uint32_t *declaration =
            spirv_find_note(&place.unit->notes, place.id, SpvOpTypeForwardPointer);
        if (declaration)
            promise_pointer(self->linker, place, declaration);
        else
            push(self, place, 0);
    }
}

/* The next operand to visit; its unit is NULL after the last. */
static link_place next_operand(frame *top)
{
    link_unit *unit = top->place.unit;
    for (;;) {
        const uint32_t *instruction = top->operands.instruction;
        const uint32_t at = spirv_next_id(&top->operands);
        if (at && at != spirv_result_index(instruction))
            return (link_place){unit, instruction[at]};
        if (at)
            continue;
        const uint32_t *more = continuation(unit, instruction);
        if (!more)
            return (link_place){0};
        top->operands = spirv_ids_of(&unit->module, more);
    }
}

/* Decorations are part of what a type or constant is. Of a variable, only which built-in it is. */
static void append_identity(buffer *key, link_place place)
{
    const bool is_variable = spirv_is(link_definition(place), SpvOpVariable);
    SPIRV_EACH_NOTE (note, &place.unit->notes, place.id) {
        const uint32_t *words = note->instruction;
        if (spirv_is(words, SpvOpName) || spirv_is(words, SpvOpMemberName) ||
            (is_variable && words[2] != SpvDecorationBuiltIn))
            continue;
        spirv_write_word(key, words[0]);
        buffer_append(key, words + 2, (spirv_length(words) - 2) * sizeof *words);
    }
}

bool link_is_local_variable(link_place place)
{
    const uint32_t *definition = link_definition(place);
    return spirv_is(definition, SpvOpVariable) && definition[3] == SpvStorageClassWorkgroup;
}

/* The mark is a decoration that anyone may use, so it counts only in what ocfe wrote. An older
 * library can still hold another's marked variable, but the scratch has no name. */
bool link_is_scratch(link_place place)
{
    const link_unit *unit = place.unit;
    if (!link_is_local_variable(place) ||
        !spirv_decoration(&unit->notes, place.id, SpvDecorationAliased))
        return false;
    const ocfe_binary words = {unit->module.words,
                               (size_t)(unit->module.end - unit->module.words) * sizeof(uint32_t),
                               NULL};
    return unit->is_archive || (!spirv_name(&unit->notes, place.id) && checksum_is_intact(&words));
}

/* Where the output id of the equals of the copy at `start` is kept; NULL if it has no equals. */
static uint32_t *find_equals(linker *self, link_place place, buffer *out, size_t start)
{
    const uint32_t *instruction = link_definition(place);
    const bool is_builtin =
        spirv_decoration(&place.unit->notes, place.id, SpvDecorationBuiltIn) != NULL;
    if ((spirv_is(instruction, SpvOpVariable) && !is_builtin && !link_is_scratch(place)) ||
        continuation(place.unit, instruction))
        return NULL;
    const size_t end = out->size;
    const size_t offset = start * sizeof(uint32_t);
    append_identity(out, place);
    uint32_t *slot = spirv_table_slot(&self->merged, out->data + offset, out->size - offset);
    buffer_truncate(out, end);
    return slot;
}

/* LLVM's back end writes 0 as OpConstantNull, which older consumers refuse as a member's index. */
static void spell_out_zero(link_place place, buffer *out, size_t start)
{
    const uint32_t *instruction = link_definition(place);
    if (!spirv_is(instruction, SpvOpConstantNull) || spirv_length(instruction) != 3)
        return;
    const uint32_t *type = spirv_definition(&place.unit->module, instruction[1]);
    if (!spirv_is(type, SpvOpTypeInt) || type[2] != 32)
        return;
    spirv_write_word(out, 0);
    BUFFER_ITEMS(out, uint32_t)[start] = 4U << SpvWordCountShift | SpvOpConstant;
}

static uint32_t copy_global(linker *self, link_place place, uint32_t promised_id)
{
    const uint32_t *instruction = link_definition(place);
    const link_section section = section_of(instruction);
    buffer *out = &self->sections[section];
    const size_t start = link_copy(self, place.unit, instruction, section, 0);
    for (const uint32_t *more = instruction; (more = continuation(place.unit, more));)
        link_copy(self, place.unit, more, section, 0);
    if (self->stopped)
        return 0;
    spell_out_zero(place, out, start);

    uint32_t *equals = promised_id ? NULL : find_equals(self, place, out, start);
    if (equals && *equals) {
        buffer_truncate(out, start * sizeof(uint32_t));
        return *equals;
    }
    const uint32_t id = promised_id ? promised_id : link_new_id(self, place);
    if (equals)
        *equals = id;
    BUFFER_ITEMS(out, uint32_t)[start + spirv_result_index(instruction)] = id;
    link_node *node = link_node_of(self, id);
    node->edges = self->open_edges;
    if (spirv_is(instruction, SpvOpVariable)) {
        node->is_variable = true;
        node->is_input = instruction[3] == SpvStorageClassInput;
        link_require_definition(self, place);
    }
    return id;
}

/* An imported variable is its definition, cast if the two disagree on the type. */
static uint32_t alias_variable(linker *self, link_place import, link_place definition)
{
    link_match_variables(self, import, definition);
    const uint32_t variable = link_id(self, definition.unit, definition.id);
    const uint32_t type = link_id(self, import.unit, link_definition(import)[1]);
    if (type == link_id(self, definition.unit, link_definition(definition)[1]))
        return variable;
    const uint32_t cast = link_new_id(self, (link_place){0});
    SPIRV_WRITE(&self->sections[SECTION_GLOBALS], SpvOpSpecConstantOp, type, cast, SpvOpBitcast,
                variable);
    link_add_edge(self, variable, false);
    link_node_of(self, cast)->edges = self->open_edges;
    return cast;
}

static void finish(walk *self, frame top)
{
    linker *owner = self->linker;
    buffer_truncate(&owner->frames, owner->frames.size - sizeof top);
    self->open_types -= is_type(link_definition(top.place));
    const uint32_t outer_edges = owner->open_edges;
    owner->open_edges = 0;
    top.place.unit->ids[top.place.id] = link_same_place(top.place, top.target)
                                            ? copy_global(owner, top.place, top.promised_id)
                                            : alias_variable(owner, top.place, top.target);
    owner->open_edges = outer_edges;
}

static void step(walk *self)
{
    buffer *frames = &self->linker->frames;
    frame *top = BUFFER_ITEMS(frames, frame) + BUFFER_COUNT(frames, frame) - 1;
    const link_place operand = next_operand(top);
    const uint32_t target_id = top->target.unit->ids[top->target.id];
    if (operand.unit)
        visit(self, operand);
    else if (!link_same_place(top->place, top->target) && (!target_id || target_id == WAITING))
        visit(self, top->target);
    else
        finish(self, *top);
}

static void keep_promise(walk *self)
{
    buffer *pending = &self->linker->pending_pointers;
    const link_place place =
        BUFFER_ITEMS(pending, link_place)[BUFFER_COUNT(pending, link_place) - 1];
    buffer_truncate(pending, pending->size - sizeof place);
    push(self, place, place.unit->ids[place.id]);
}

uint32_t link_global(linker *self, link_place place)
{
    walk state = {self, 0};
    const size_t outer_frames = self->frames.size;
    const size_t outer_pointers = self->pending_pointers.size;
    visit(&state, place);
    while (!self->stopped) {
        if (!state.open_types && self->pending_pointers.size > outer_pointers)
            keep_promise(&state);
        else if (self->frames.size > outer_frames)
            step(&state);
        else
            return place.unit->ids[place.id];
    }
    return 0;
}
