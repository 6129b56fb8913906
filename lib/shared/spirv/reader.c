/* Checks the frame of a module and indexes its definitions, in one pass. */
#include "spirv/reader.h"

#include "spirv/grammar.h"

#include <byteswap.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "strings are read in place");

enum {
    /* The specification's universal limit. A module may pass it only by being that large, so a
     * corrupt header cannot ask for gigabytes. */
    USUAL_MAX_BOUND = 4194303,
    NEWEST_MINOR_VERSION = 6
};

ocfe_status spirv_refuse(buffer *error, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        buffer_vprintf(error, format, arguments);
        va_end(arguments);
    }
    return OCFE_ERROR_MODULE;
}

static ocfe_status adopt_words(spirv_module *self, const void *data, size_t bytes, buffer *error)
{
    uint32_t magic = 0;
    if (data && bytes >= sizeof magic)
        memcpy(&magic, data, sizeof magic);
    const bool swapped = bswap_32(magic) == SpvMagicNumber;
    if (magic != SpvMagicNumber && !swapped)
        return spirv_refuse(error, "it does not start with SPIR-V's magic number");
    const size_t count = bytes / sizeof(uint32_t);
    if (bytes % sizeof(uint32_t) || count < SPIRV_HEADER_WORDS)
        return spirv_refuse(error, "it is truncated, at %zu bytes", bytes);
    if (count > INT32_MAX)
        return spirv_refuse(error, "it is larger than 8 GiB");

    self->words = data;
    if (swapped || (uintptr_t)data % _Alignof(uint32_t)) {
        self->copy = malloc(bytes);
        if (!self->copy)
            return OCFE_ERROR_MEMORY;
        self->words = memcpy(self->copy, data, bytes);
        for (size_t i = 0; swapped && i < count; i++)
            self->copy[i] = bswap_32(self->copy[i]);
    }
    self->functions = self->end = self->words + count;
    return OCFE_OK;
}

static ocfe_status read_header(spirv_module *self, buffer *error)
{
    const uint32_t major = self->words[SPIRV_VERSION_WORD] >> 16;
    const uint32_t minor = self->words[SPIRV_VERSION_WORD] >> 8 & 0xff;
    if (major != 1 || minor > NEWEST_MINOR_VERSION)
        return spirv_refuse(error, "its version, %u.%u, is unknown", major, minor);
    self->version = major * 100 + minor * 10;

    const uint32_t bound = self->words[SPIRV_BOUND_WORD];
    if (bound == 0 || (bound > USUAL_MAX_BOUND && bound > self->end - self->words))
        return spirv_refuse(error, "its id bound, %u, is out of range", bound);
    self->offsets = calloc(bound, sizeof *self->offsets);
    if (!self->offsets)
        return OCFE_ERROR_MEMORY;
    self->bound = bound;
    return OCFE_OK;
}

static uint32_t result_index(const spirv_grammar *grammar)
{
    if (!grammar)
        return 0;
    if (grammar->operands[0] == 'r')
        return 1;
    return grammar->operands[0] == 't' && grammar->operands[1] == 'r' ? 2 : 0;
}

static ocfe_status index_instruction(spirv_module *self, const uint32_t *instruction, buffer *error)
{
    const uint32_t offset = (uint32_t)(instruction - self->words);
    const uint32_t length = spirv_length(instruction);
    const spirv_grammar *grammar = spirv_grammar_of(spirv_op(instruction));
    if (length > self->end - instruction)
        return spirv_refuse(error, "it is truncated inside the instruction at word %u", offset);
    if (length < (grammar ? grammar->least_words : 1U))
        return spirv_refuse(error, "the instruction at word %u is too short", offset);

    const uint32_t at = result_index(grammar);
    if (!at)
        return OCFE_OK;
    const uint32_t id = instruction[at];
    if (id == 0 || id >= self->bound)
        return spirv_refuse(error, "the id %u, at word %u, is out of range", id, offset);
    if (self->offsets[id])
        return spirv_refuse(error, "the id %u is defined twice", id);
    self->offsets[id] = offset;
    return OCFE_OK;
}

static uint32_t address_bits_of(uint32_t model)
{
    if (model == SpvAddressingModelPhysical32)
        return 32;
    return model == SpvAddressingModelPhysical64 ? 64 : 0;
}

static ocfe_status index_module(spirv_module *self, buffer *error)
{
    bool in_function = false;
    bool has_memory_model = false;
    SPIRV_EACH (instruction, self) {
        const ocfe_status status = index_instruction(self, instruction, error);
        if (status != OCFE_OK)
            return status;
        const SpvOp op = spirv_op(instruction);
        if (op == SpvOpMemoryModel) {
            has_memory_model = true;
            self->address_bits = address_bits_of(instruction[1]);
        } else if (op == SpvOpFunction || op == SpvOpFunctionEnd) {
            if (in_function == (op == SpvOpFunction))
                return spirv_refuse(error, "a function starts or ends out of place, at word %td",
                                    instruction - self->words);
            in_function = !in_function;
            if (self->functions == self->end)
                self->functions = instruction;
        }
    }
    if (in_function)
        return spirv_refuse(error, "it is truncated inside a function");
    return has_memory_model ? OCFE_OK : spirv_refuse(error, "it has no memory model");
}

ocfe_status spirv_read(spirv_module *self, const void *data, size_t bytes, buffer *error)
{
    *self = (spirv_module){0};
    ocfe_status status = adopt_words(self, data, bytes, error);
    if (status == OCFE_OK)
        status = read_header(self, error);
    return status == OCFE_OK ? index_module(self, error) : status;
}

void spirv_free(spirv_module *self)
{
    free(self->offsets);
    free(self->copy);
    *self = (spirv_module){0};
}

const uint32_t *spirv_function_end(const uint32_t *function)
{
    while (spirv_op(function) != SpvOpFunctionEnd)
        function = spirv_next(function);
    return spirv_next(function);
}

const uint32_t *spirv_first_label(const uint32_t *function)
{
    while (!spirv_is(function, SpvOpLabel) && !spirv_is(function, SpvOpFunctionEnd))
        function = spirv_next(function);
    return spirv_is(function, SpvOpLabel) ? function : NULL;
}

const uint32_t *spirv_next_parameter(const uint32_t *instruction)
{
    do
        instruction = spirv_next(instruction);
    while (spirv_is(instruction, SpvOpLine) || spirv_is(instruction, SpvOpNoLine));
    return spirv_is(instruction, SpvOpFunctionParameter) ? instruction : NULL;
}

const char *spirv_string(const uint32_t *instruction, uint32_t at)
{
    if (!instruction || at >= spirv_length(instruction))
        return "";
    const char *text = (const char *)(instruction + at);
    return memchr(text, '\0', (spirv_length(instruction) - at) * sizeof(uint32_t)) ? text : "";
}

uint32_t spirv_after_string(const uint32_t *instruction, uint32_t at)
{
    return at + (uint32_t)(strlen(spirv_string(instruction, at)) / sizeof(uint32_t)) + 1;
}

bool spirv_is_debug_information(const spirv_module *self, const uint32_t *instruction)
{
    if (!spirv_is(instruction, SpvOpExtInst))
        return spirv_is(instruction, SpvOpLine) || spirv_is(instruction, SpvOpNoLine);
    const char *set = spirv_string(spirv_definition(self, instruction[3]), 2);
    return strstr(set, "DebugInfo") || strcmp(set, "SPIRV.debug") == 0;
}

uint32_t spirv_result_index(const uint32_t *instruction)
{
    return result_index(spirv_grammar_of(spirv_op(instruction)));
}

uint32_t spirv_result(const uint32_t *instruction)
{
    const uint32_t at = spirv_result_index(instruction);
    return at ? instruction[at] : 0;
}

const uint32_t *spirv_type_of(const spirv_module *self, uint32_t id)
{
    const uint32_t *value = spirv_definition(self, id);
    return value && spirv_result_index(value) == 2 ? spirv_definition(self, value[1]) : NULL;
}

bool spirv_integer(const spirv_module *self, uint32_t id, uint64_t *value)
{
    const uint32_t *constant = spirv_definition(self, id);
    const bool has_value = spirv_is(constant, SpvOpConstant) ||
                           spirv_is(constant, SpvOpSpecConstant) ||
                           spirv_is(constant, SpvOpConstantNull);
    if (!has_value || !spirv_is(spirv_definition(self, constant[1]), SpvOpTypeInt))
        return false;
    *value = (uint64_t)spirv_word(constant, 4) << 32 | spirv_word(constant, 3);
    return true;
}
