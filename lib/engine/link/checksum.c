/* The checksum is the first debug instruction, and it covers every other word. */
#include "link/checksum.h"

#include "spirv/sections.h"
#include "spirv/writer.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define PREFIX "ocfe checksum "

typedef struct checksum_text {
    char text[32]; /* whole words */
} checksum_text;

/* The index of the checksum's first word, which can be past the end of a damaged module. */
static size_t find_place(const uint32_t *words, size_t count)
{
    size_t at = SPIRV_HEADER_WORDS;
    while (at < count && spirv_length(words + at) && spirv_section_of(words + at) < SPIRV_SOURCES)
        at += spirv_length(words + at);
    return at;
}

static checksum_text text_for(const void *head, size_t head_bytes, const void *tail,
                              size_t tail_bytes)
{
    checksum_text checksum = {{0}};
    const uint64_t hash = XXH3_64bits_withSeed(tail, tail_bytes, XXH3_64bits(head, head_bytes));
    (void)snprintf(checksum.text, sizeof checksum.text, PREFIX "%016" PRIx64, hash);
    return checksum;
}

void checksum_add(buffer *spirv)
{
    const uint32_t *words = BUFFER_ITEMS(spirv, const uint32_t);
    const size_t head = find_place(words, BUFFER_COUNT(spirv, uint32_t)) * sizeof *words;
    const uint32_t id = words[SPIRV_BOUND_WORD];
    spirv_set_bound(spirv, id + 1);

    buffer extended = {0};
    buffer_append(&extended, words, head);
    const checksum_text checksum = text_for(words, head, spirv->data + head, spirv->size - head);
    spirv_write_text(&extended, SpvOpString, id, checksum.text);
    buffer_append(&extended, spirv->data + head, spirv->size - head);
    buffer_free(spirv);
    *spirv = extended;
}

bool checksum_is_instruction(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpString) && starts_with(spirv_string(instruction, 2), PREFIX);
}

bool checksum_is_intact(const ocfe_binary *object)
{
    const uint32_t *words = object->data;
    const size_t count = object->bytes / sizeof *words;
    const size_t at = find_place(words, count);
    if (at >= count || spirv_length(words + at) > count - at ||
        !checksum_is_instruction(words + at))
        return false;
    const uint32_t *tail = spirv_next(words + at);
    const checksum_text expected = text_for(words, at * sizeof *words, tail,
                                            object->bytes - (size_t)(tail - words) * sizeof *words);
    return words[at + 1] == words[SPIRV_BOUND_WORD] - 1 &&
           spirv_length(words + at) == 2 + sizeof expected / sizeof *words &&
           memcmp(words + at + 2, &expected, sizeof expected) == 0;
}
