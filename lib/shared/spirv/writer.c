/* Appends words, strings and instructions to a buffer. */
#include "spirv/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void spirv_write_header(buffer *out, uint32_t version, uint32_t generator, uint32_t bound)
{
    const uint32_t header[SPIRV_HEADER_WORDS] = {
        SpvMagicNumber, version / 100 << 16 | version / 10 % 10 << 8, generator, bound, 0};
    buffer_append(out, header, sizeof header);
}

void spirv_set_bound(buffer *out, uint32_t bound)
{
    if (BUFFER_COUNT(out, uint32_t) >= SPIRV_HEADER_WORDS)
        BUFFER_ITEMS(out, uint32_t)[SPIRV_BOUND_WORD] = bound;
}

uint32_t *spirv_write_copy(buffer *out, const uint32_t *instruction)
{
    const size_t bytes = spirv_length(instruction) * sizeof(uint32_t);
    void *copy = buffer_extend(out, bytes);
    return copy ? memcpy(copy, instruction, bytes) : NULL;
}

void spirv_write(buffer *out, SpvOp op, const uint32_t *operands, size_t count)
{
    const size_t start = spirv_begin(out, op);
    buffer_append(out, operands, count * sizeof *operands);
    if (!spirv_end(out, start))
        out->failed = true;
}

size_t spirv_begin(buffer *out, SpvOp op)
{
    const size_t start = BUFFER_COUNT(out, uint32_t);
    spirv_write_word(out, (uint32_t)op);
    return start;
}

void spirv_write_word(buffer *out, uint32_t word)
{
    buffer_append(out, &word, sizeof word);
}

void spirv_write_string(buffer *out, const char *text)
{
    static const char padding[sizeof(uint32_t)] = {0};
    const size_t length = strlen(text);
    buffer_append(out, text, length);
    buffer_append(out, padding, sizeof padding - length % sizeof padding);
}

bool spirv_end(buffer *out, size_t start)
{
    if (out->failed)
        return true;
    const size_t length = BUFFER_COUNT(out, uint32_t) - start;
    if (length > SPIRV_MAX_INSTRUCTION_WORDS) {
        buffer_truncate(out, start * sizeof(uint32_t));
        return false;
    }
    BUFFER_ITEMS(out, uint32_t)[start] |= (uint32_t)length << SpvWordCountShift;
    return true;
}

bool spirv_write_linkage(buffer *out, uint32_t id, const char *symbol, SpvLinkageType type)
{
    const size_t start = spirv_begin(out, SpvOpDecorate);
    spirv_write_word(out, id);
    spirv_write_word(out, SpvDecorationLinkageAttributes);
    spirv_write_string(out, symbol);
    spirv_write_word(out, type);
    return spirv_end(out, start);
}

void spirv_write_text(buffer *out, SpvOp op, uint32_t id, const char *text)
{
    const size_t start = spirv_begin(out, op);
    if (id)
        spirv_write_word(out, id);
    spirv_write_string(out, text);
    spirv_end(out, start);
}

void spirv_write_name(buffer *out, uint32_t id, const char *name)
{
    if (*name)
        spirv_write_text(out, SpvOpName, id, name);
}

void spirv_name_function(buffer *out, uint32_t id)
{
    char name[sizeof SPIRV_UNNAMED_FUNCTION "4294967295"];
    (void)snprintf(name, sizeof name, SPIRV_UNNAMED_FUNCTION "%" PRIu32, id);
    spirv_write_name(out, id, name);
}
