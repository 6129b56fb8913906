/* Maps the ids of an input to those of the output, and copies what they stand for. A function is
 * only queued. A type, constant, variable or string is copied at once, after what it refers to;
 * that walk keeps its own stack, since chains of constants can be very long. */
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

static spirv_section section_of(const uint32_t *instruction)
{
    if (spirv_is(instruction, SpvOpExtInstImport))
        return SPIRV_INSTRUCTION_SETS;
    return spirv_is(instruction, SpvOpString) ? SPIRV_SOURCES : SPIRV_GLOBALS;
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
    SPIRV_WRITE(&self->sections[SPIRV_GLOBALS], SpvOpTypeForwardPointer, id, declaration[2]);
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
        const uint32_t *more = link_continuation(unit, instruction);
        if (!more)
            return (link_place){0};
        top->operands = spirv_ids_of(&unit->module, more);
    }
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
    const spirv_section section = section_of(instruction);
    buffer *out = &self->sections[section];
    const size_t base = self->open_references.size;
    const size_t start = link_copy(self, place.unit, instruction, section, 0);
    for (const uint32_t *more = instruction; (more = link_continuation(place.unit, more));)
        link_copy(self, place.unit, more, section, 0);
    if (self->stopped)
        return 0;
    spell_out_zero(place, out, start);

    uint32_t *equals = promised_id ? NULL : link_find_equals(self, place, out, start);
    if (equals && *equals) {
        buffer_truncate(out, start * sizeof(uint32_t));
        buffer_truncate(&self->open_references, base);
        return *equals;
    }
    const uint32_t id = promised_id ? promised_id : link_new_id(self, place);
    if (equals)
        *equals = id;
    BUFFER_ITEMS(out, uint32_t)[start + spirv_result_index(instruction)] = id;
    spirv_graph_define(&self->graph, id, instruction);
    link_close_references(self, id, base);
    if (spirv_is(instruction, SpvOpVariable))
        link_require_definition(self, place);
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
    SPIRV_WRITE(&self->sections[SPIRV_GLOBALS], SpvOpSpecConstantOp, type, cast, SpvOpBitcast,
                variable);
    spirv_graph_add(&self->graph, (spirv_reference){cast, variable, false});
    return cast;
}

static void finish(walk *self, frame top)
{
    linker *owner = self->linker;
    buffer_truncate(&owner->frames, owner->frames.size - sizeof top);
    self->open_types -= is_type(link_definition(top.place));
    top.place.unit->ids[top.place.id] = link_same_place(top.place, top.target)
                                            ? copy_global(owner, top.place, top.promised_id)
                                            : alias_variable(owner, top.place, top.target);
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

static uint32_t walk_global(linker *self, link_place place)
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

static uint32_t queue_function(linker *self, link_place place)
{
    if (!place.unit->ids[place.id]) {
        const uint32_t id = place.unit->ids[place.id] = link_new_id(self, place);
        link_node_of(self, id)->is_function = true;
        spirv_graph_define(&self->graph, id, link_definition(place));
        BUFFER_PUSH(&self->pending_functions, link_place, place);
    }
    return place.unit->ids[place.id];
}

static uint32_t resolve_function(linker *self, link_place place)
{
    const link_place target = link_resolve(self, place);
    if (!link_match_kinds(self, place, target)) {
        self->stopped = true;
        return 0;
    }
    /* An import is queued too, to be matched against its definition. */
    if (!link_same_place(place, target))
        BUFFER_PUSH(&self->pending_functions, link_place, place);
    return place.unit->ids[place.id] = queue_function(self, target);
}

uint32_t link_id(linker *self, link_unit *unit, uint32_t id)
{
    const uint32_t *definition = spirv_definition(&unit->module, id);
    if (!definition)
        link_reject(self, unit, "it uses the id %u, which it does not define", id);
    if (self->stopped)
        return 0;
    if (unit->ids[id])
        return unit->ids[id];
    const link_place place = {unit, id};
    if (spirv_is(definition, SpvOpFunction))
        return resolve_function(self, place);
    /* Debug information is copied in its own order, since it refers forwards. */
    if (definition < unit->module.functions && !spirv_is(definition, SpvOpExtInst))
        return walk_global(self, place);
    return unit->ids[id] = link_new_id(self, place);
}

static void reject_unknown(linker *self, const link_unit *unit, const uint32_t *instruction)
{
    if (spirv_is(instruction, SpvOpExtInst))
        link_reject(self, unit, "instruction %u of the set '%s' is unknown", instruction[4],
                    spirv_string(spirv_definition(&unit->module, instruction[3]), 2));
    else
        link_reject(self, unit, "the opcode %u is unknown",
                    spirv_is(instruction, SpvOpSpecConstantOp) ? instruction[3]
                                                               : (uint32_t)spirv_op(instruction));
}

size_t link_copy(linker *self, link_unit *unit, const uint32_t *instruction, spirv_section section,
                 uint32_t result)
{
    buffer *out = &self->sections[section];
    const size_t start = BUFFER_COUNT(out, uint32_t);
    spirv_ids ids = spirv_ids_of(&unit->module, instruction);
    if (!ids.known)
        reject_unknown(self, unit, instruction);
    if (!spirv_write_copy(out, instruction))
        link_out_of_memory(self);

    const uint32_t result_at = spirv_result_index(instruction);
    const uint32_t callee_at = spirv_is(instruction, SpvOpFunctionCall) ? 3 : 0;
    for (uint32_t at; !self->stopped && (at = spirv_next_id(&ids));) {
        const uint32_t id = at == result_at ? result : link_id(self, unit, instruction[at]);
        BUFFER_ITEMS(out, uint32_t)[start + at] = id;
        if (at != result_at && (section == SPIRV_FUNCTIONS || section == SPIRV_GLOBALS))
            link_refer(self, id, at == callee_at);
    }
    return start;
}
