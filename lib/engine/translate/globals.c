/* Copies the types, constants and variables, each after all that it names. The translator's own
 * order goes wrong where types are recursive or constants hold addresses. */
#include "translate/completion.h"

/* A variable may not be a constituent, but an expression for its address may. */
static uint32_t as_constituent(completion *self, uint32_t id)
{
    const uint32_t *variable = spirv_definition(&self->edit.module, id);
    if (!spirv_is(variable, SpvOpVariable))
        return id;
    const uint32_t zero =
        spirv_edit_constant(&self->edit, declare_type(self, SpvOpTypeInt, 32, 0), 0);
    const uint32_t address = spirv_edit_new_id(&self->edit);
    SPIRV_WRITE(SECTION(self, GLOBALS), SpvOpSpecConstantOp, variable[1], address,
                SpvOpPtrAccessChain, id, zero);
    return address;
}

/* An address is known only when the program is loaded, so what holds one is a specialisation
 * constant. The translator says so only of expressions. */
static void write_value(completion *self, const uint32_t *instruction)
{
    id_facts *facts = &self->ids[instruction[2]];
    const bool is_composite = spirv_is(instruction, SpvOpConstantComposite) ||
                              spirv_is(instruction, SpvOpSpecConstantComposite);
    facts->is_late = !spirv_is(instruction, SpvOpConstantComposite);
    for (uint32_t at = 3; !facts->is_late && at < spirv_length(instruction); at++)
        facts->is_late = self->ids[instruction[at]].is_late;
    if (facts->table) {
        write_table(self, instruction);
        return;
    }
    if (!is_composite || !facts->is_late) {
        const uint32_t base =
            spirv_is(instruction, SpvOpSpecConstantOp) ? cast_address_base(self, instruction) : 0;
        uint32_t *copy = spirv_write_copy(SECTION(self, GLOBALS), instruction);
        if (copy && base)
            copy[4] = base;
        return;
    }
    buffer operands = {0};
    for (uint32_t at = 1; at < spirv_length(instruction); at++)
        spirv_write_word(&operands, as_constituent(self, instruction[at]));
    spirv_write(SECTION(self, GLOBALS), SpvOpSpecConstantComposite,
                BUFFER_ITEMS(&operands, uint32_t), BUFFER_COUNT(&operands, uint32_t));
    SECTION(self, GLOBALS)->failed |= operands.failed;
    buffer_free(&operands);
}

static void write_definition(completion *self, const uint32_t *instruction)
{
    switch (spirv_op(instruction)) {
    case SpvOpVariable:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
    case SpvOpSpecConstantOp:
        write_value(self, instruction);
        return;
    case SpvOpTypeFloat:
        self->ids[instruction[1]].is_half = instruction[2] == 16;
        self->has_half |= instruction[2] == 16;
        break;
    case SpvOpTypeVector:
        self->ids[instruction[1]].is_half = self->ids[instruction[2]].is_half;
        break;
    default:
        break;
    }
    note_half_result(self, instruction);
    spirv_write_copy(SECTION(self, GLOBALS), instruction);
}

/* Every cycle of types passes through a pointer to a struct, and only those may be promised. */
static bool promise_pointer(completion *self, const uint32_t *pointer)
{
    if (!spirv_is(pointer, SpvOpTypePointer) || self->ids[pointer[3]].is_written ||
        !spirv_is(spirv_definition(&self->edit.module, pointer[3]), SpvOpTypeStruct))
        return false;
    if (!self->ids[pointer[1]].is_promised)
        SPIRV_WRITE(SECTION(self, GLOBALS), SpvOpTypeForwardPointer, pointer[1], pointer[2]);
    self->ids[pointer[1]].is_promised = true;
    return true;
}

static void write_in_order(completion *self, const uint32_t *instruction, uint32_t id)
{
    const bool is_type = spirv_result_index(instruction) == 1;
    spirv_ids ids = spirv_ids_of(&self->edit.module, instruction);
    for (uint32_t at; (at = spirv_next_id(&ids));) {
        const uint32_t named = instruction[at];
        if (named == id || self->ids[named].is_written)
            continue;
        const uint32_t *definition = spirv_definition(&self->edit.module, named);
        if (definition < self->edit.module.functions &&
            !(is_type && promise_pointer(self, definition)))
            write_in_order(self, definition, named);
    }
    write_definition(self, instruction);
    self->ids[id].is_written = true;
}

void write_global(completion *self, uint32_t id)
{
    if (!self->ids[id].is_written)
        write_in_order(self, spirv_definition(&self->edit.module, id), id);
}

uint32_t declare_type(completion *self, SpvOp op, uint32_t first, uint32_t second)
{
    const size_t count = op == SpvOpTypeFloat || op == SpvOpTypeSampledImage ? 1 : 2;
    const uint32_t type =
        spirv_edit_type(&self->edit, op, (const uint32_t[]){first, second}, count);
    if (type < self->edit.module.bound)
        write_global(self, type);
    return type;
}

static bool is_wanted(const completion *self, const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    if (op == SpvOpTypeFunction)
        return self->ids[instruction[1]].is_needed;
    if (op == SpvOpConstant)
        return !self->ids[instruction[2]].is_mark_index;
    return op != SpvOpExtInstImport && op != SpvOpString;
}

void write_globals(completion *self)
{
    SPIRV_EACH_GLOBAL (instruction, &self->edit.module) {
        const uint32_t id = spirv_result(instruction);
        if (id && is_wanted(self, instruction))
            write_global(self, id);
    }
    if (self->tables_written != self->symbols->table_count)
        refuse_module(self, "the translator lost the name of a table");
}
