/* What the steps of a repair use to add to the module. */
#include "translate/editor.h"

#include "device/device.h"

uint32_t new_id(editor *self)
{
    return self->bound++;
}

void need_capability(editor *self, SpvCapability capability)
{
    for (size_t i = 0; i < BUFFER_COUNT(&self->capabilities, uint32_t); i++)
        if (BUFFER_ITEMS(&self->capabilities, uint32_t)[i] == (uint32_t)capability)
            return;
    spirv_write_word(&self->capabilities, (uint32_t)capability);
}

void need_version(editor *self, uint32_t version)
{
    if (version > self->version)
        self->version = version;
}

/* A module for no named device should load on as many as it can, unless the request says how new
 * it may be. */
bool affords_version(const editor *self, uint32_t version)
{
    const backend_target *target = self->target;
    if (device_is_generic(target->device) && !target->max_spirv_version)
        return version <= self->version;
    return target_spirv_version(target, version) != 0;
}

void refuse_module(editor *self, const char *format, ...)
{
    buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    self->target->refuse(self->target->context, &(ocfe_position){0}, buffer_text(&message));
    self->is_refused = true;
    buffer_free(&message);
}

static uint32_t *declared_slot(editor *self, SpvOp op, uint32_t first, uint64_t second)
{
    const uint32_t key[] = {(uint32_t)op, first, (uint32_t)second, (uint32_t)(second >> 32)};
    return spirv_table_slot(&self->declared, key, sizeof key);
}

static void index_types(editor *self)
{
    SPIRV_EACH_GLOBAL (type, &self->draft) {
        const SpvOp op = spirv_op(type);
        if (op == SpvOpTypeInt || op == SpvOpTypeFloat || op == SpvOpTypeVector ||
            op == SpvOpTypePointer || op == SpvOpTypeSampledImage)
            *declared_slot(self, op, type[2], spirv_word(type, 3)) = type[1];
    }
}

uint32_t declare_type(editor *self, SpvOp op, uint32_t first, uint32_t second)
{
    if (!self->has_indexed_types)
        index_types(self);
    self->has_indexed_types = true;
    uint32_t *id = declared_slot(self, op, first, second);
    if (!*id) {
        *id = new_id(self);
        const bool has_second = op != SpvOpTypeFloat && op != SpvOpTypeSampledImage;
        spirv_write(SECTION(self, GLOBALS), op, (const uint32_t[]){*id, first, second},
                    has_second ? 3 : 2);
    }
    const uint32_t type = *id;
    if (type < self->draft.bound)
        write_global(self, type);
    return type;
}

uint32_t declare_constant(editor *self, uint32_t type, uint64_t bits)
{
    uint32_t *id = declared_slot(self, SpvOpConstant, type, bits);
    if (!*id) {
        *id = new_id(self);
        const bool is_wide = spirv_word(spirv_definition(&self->draft, type), 2) == 64;
        spirv_write(SECTION(self, GLOBALS), SpvOpConstant,
                    (const uint32_t[]){type, *id, (uint32_t)bits, (uint32_t)(bits >> 32)},
                    is_wide ? 4 : 3);
    }
    return *id;
}

static bool is_new_reference(const editor *self, uint32_t owner, uint32_t word)
{
    return word < self->draft.bound && self->ids[word].is_linked && word != owner &&
           self->ids[word].visitor != owner;
}

void note_references(editor *self, uint32_t owner, const uint32_t *instruction)
{
    /* Few instructions have any, and looking at all words is quicker than telling the ids. */
    uint32_t at = spirv_length(instruction) - 1;
    while (at && !is_new_reference(self, owner, instruction[at]))
        at--;
    if (!at)
        return;
    id_facts *facts = &self->ids[owner];
    if (!facts->end_reference)
        facts->first_reference = (uint32_t)BUFFER_COUNT(&self->references, uint32_t);
    spirv_ids ids = spirv_ids_of(&self->draft, instruction);
    while ((at = spirv_next_id(&ids))) {
        if (is_new_reference(self, owner, instruction[at])) {
            self->ids[instruction[at]].visitor = owner;
            spirv_write_word(&self->references, instruction[at]);
            facts->end_reference = (uint32_t)BUFFER_COUNT(&self->references, uint32_t);
        }
    }
}

/* The translator declares only Float16Buffer, which allows no more than pointers to half. */
void note_half_result(editor *self, const uint32_t *instruction)
{
    if (self->has_half && spirv_result_index(instruction) == 2 && self->ids[instruction[1]].is_half)
        need_capability(self, SpvCapabilityFloat16);
}
