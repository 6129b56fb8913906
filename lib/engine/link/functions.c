/* Copies the functions that are in use, and casts the pointers on which a caller and its callee
 * disagree. */
#include "link/debug.h"

enum {
    FUNCTION_SIGNATURE = 4, /* a word of OpFunction */
    CALL_ARGUMENTS = 4,     /* the first of them in an OpFunctionCall */
    FUNCTION_TYPE_PARAMETERS = 3
};

static uint32_t write_cast(linker *self, uint32_t type, uint32_t result, uint32_t value)
{
    link_refer(self, value, false);
    SPIRV_WRITE(&self->sections[SPIRV_FUNCTIONS], SpvOpBitcast, type, result, value);
    return result;
}

static const uint32_t *signature_of(link_place function)
{
    const uint32_t *definition = link_definition(function);
    const uint32_t *type =
        spirv_is(definition, SpvOpFunction)
            ? spirv_definition(&function.unit->module, definition[FUNCTION_SIGNATURE])
            : NULL;
    return spirv_is(type, SpvOpTypeFunction) ? type : NULL;
}

/* Copies a call to a function that another input defines. False if the call needs no such care. */
static bool copy_bridged_call(linker *self, link_unit *unit, const uint32_t *call)
{
    const uint32_t callee_id = link_id(self, unit, call[3]);
    const link_place callee = link_node_of(self, callee_id)->origin;
    if (!callee.unit || link_same_place(callee, (link_place){unit, call[3]}))
        return false;
    const uint32_t *declared = signature_of((link_place){unit, call[3]});
    const uint32_t *defined = signature_of(callee);
    if (!declared || !defined || spirv_length(declared) != spirv_length(defined) ||
        spirv_length(call) != spirv_length(defined) + 1)
        return false;

    const uint32_t wanted_type = link_id(self, unit, call[1]);
    const uint32_t given_type = link_id(self, callee.unit, defined[2]);
    const uint32_t result = link_id(self, unit, call[2]);
    const uint32_t given = wanted_type == given_type ? result : link_new_id(self, (link_place){0});
    buffer operands = {0};
    buffer_append(&operands, (uint32_t[]){given_type, given, callee_id}, 3 * sizeof(uint32_t));
    link_refer(self, callee_id, true);
    for (uint32_t at = FUNCTION_TYPE_PARAMETERS; at < spirv_length(defined); at++) {
        const uint32_t type = link_id(self, callee.unit, defined[at]);
        uint32_t argument =
            link_id(self, unit, call[at - FUNCTION_TYPE_PARAMETERS + CALL_ARGUMENTS]);
        if (type != link_id(self, unit, declared[at]))
            argument = write_cast(self, type, link_new_id(self, (link_place){0}), argument);
        link_refer(self, argument, false);
        spirv_write_word(&operands, argument);
    }
    if (operands.failed)
        link_out_of_memory(self);
    spirv_write(&self->sections[SPIRV_FUNCTIONS], SpvOpFunctionCall,
                BUFFER_ITEMS(&operands, uint32_t), BUFFER_COUNT(&operands, uint32_t));
    buffer_free(&operands);
    if (given != result)
        write_cast(self, wanted_type, result, given);
    return true;
}

static void copy_statement(linker *self, link_unit *unit, const uint32_t *instruction)
{
    if (link_drops_debug_information(self, unit, instruction))
        return;
    if (spirv_is(instruction, SpvOpFunctionCall) && copy_bridged_call(self, unit, instruction))
        return;
    const uint32_t result = spirv_result(instruction);
    const size_t start = link_copy(self, unit, instruction, SPIRV_FUNCTIONS,
                                   result ? link_id(self, unit, result) : 0);
    /* SPIR-V 1.4, which another input may bring, has only the strong form. */
    if (spirv_is(instruction, SpvOpAtomicCompareExchangeWeak) && !self->stopped)
        BUFFER_ITEMS(&self->sections[SPIRV_FUNCTIONS], uint32_t)
    [start] = spirv_length(instruction) << SpvWordCountShift | SpvOpAtomicCompareExchange;
}

static void end_function(linker *self, uint32_t id, uint64_t order, size_t start)
{
    link_close_references(self, id, 0);
    BUFFER_PUSH(&self->chunks, link_chunk, {order, start, self->sections[SPIRV_FUNCTIONS].size});
}

static void copy_function(linker *self, link_place place)
{
    link_require_definition(self, place);
    const size_t start = self->sections[SPIRV_FUNCTIONS].size;
    buffer spans = {0};
    link_order_function(&place.unit->module, link_definition(place), &spans);
    if (spans.failed)
        link_out_of_memory(self);
    for (size_t i = 0; i < BUFFER_COUNT(&spans, link_span); i++) {
        const link_span span = BUFFER_ITEMS(&spans, link_span)[i];
        SPIRV_EACH_BETWEEN (instruction, span.begin, span.end) {
            if (!self->stopped)
                copy_statement(self, place.unit, instruction);
        }
    }
    buffer_free(&spans);
    /* Declarations must come first. The rest keep their order, because consumers built on the
     * translator expect a kernel's body before its entry point. */
    const bool has_body = spirv_first_label(link_definition(place)) != NULL;
    const uint64_t rank = has_body ? (uint64_t)(place.unit - self->units) + 1 : 0;
    end_function(self, place.unit->ids[place.id], rank << 32 | place.unit->module.offsets[place.id],
                 start);
}

static void match_import(linker *self, link_place import, link_place definition)
{
    link_id(self, import.unit, link_definition(import)[FUNCTION_SIGNATURE]);
    link_id(self, definition.unit, link_definition(definition)[FUNCTION_SIGNATURE]);
    link_match_functions(self, import, definition);
}

void link_copy_pending(linker *self)
{
    size_t functions = 0;
    size_t notes = 0;
    while (!self->stopped) {
        if (functions < BUFFER_COUNT(&self->pending_functions, link_place)) {
            const link_place place =
                BUFFER_ITEMS(&self->pending_functions, link_place)[functions++];
            const link_place origin = link_node_of(self, place.unit->ids[place.id])->origin;
            if (link_same_place(place, origin))
                copy_function(self, place);
            else
                match_import(self, place, origin);
        } else if (notes < BUFFER_COUNT(&self->pending_notes, link_place)) {
            const link_place place = BUFFER_ITEMS(&self->pending_notes, link_place)[notes++];
            link_copy_notes(self, place, place.unit->ids[place.id]);
        } else {
            break;
        }
    }
    buffer_truncate(&self->pending_functions, 0);
    buffer_truncate(&self->pending_notes, 0);
}

uint32_t link_wrap_function(linker *self, link_place place)
{
    buffer *code = &self->sections[SPIRV_FUNCTIONS];
    const size_t start = code->size;
    const uint32_t *function = link_definition(place);
    const uint32_t wrapper = link_new_id(self, (link_place){0});
    spirv_graph_define(&self->graph, wrapper, function);
    link_copy(self, place.unit, function, SPIRV_FUNCTIONS, wrapper);

    buffer arguments = {0};
    for (const uint32_t *parameter = function; (parameter = spirv_next_parameter(parameter));) {
        const uint32_t id = link_new_id(self, (link_place){0});
        link_copy(self, place.unit, parameter, SPIRV_FUNCTIONS, id);
        link_copy_notes(self, (link_place){place.unit, parameter[2]}, id);
        spirv_write_word(&arguments, id);
    }
    if (arguments.failed)
        link_out_of_memory(self);

    SPIRV_WRITE(code, SpvOpLabel, link_new_id(self, (link_place){0}));
    const size_t call = spirv_begin(code, SpvOpFunctionCall);
    spirv_write_word(code, link_id(self, place.unit, function[1]));
    spirv_write_word(code, link_new_id(self, (link_place){0}));
    spirv_write_word(code, place.unit->ids[place.id]);
    buffer_append(code, arguments.data, arguments.size);
    if (!spirv_end(code, call))
        link_reject(self, place.unit, "'%s' has too many parameters", link_name_of(place));
    buffer_free(&arguments);
    spirv_write(code, SpvOpReturn, NULL, 0);
    spirv_write(code, SpvOpFunctionEnd, NULL, 0);
    link_refer(self, place.unit->ids[place.id], true);
    end_function(self, wrapper, UINT64_MAX, start);
    return wrapper;
}
