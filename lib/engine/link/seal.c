/* The seal is the first debug instruction, and its hash covers every other word. */
#include "link/seal.h"

#include "spirv/writer.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define PREFIX "ocfe checksum "

typedef struct seal_text {
    char text[32]; /* whole words */
} seal_text;

static bool precedes_debug_section(SpvOp op)
{
    return op == SpvOpCapability || op == SpvOpExtension || op == SpvOpExtInstImport ||
           op == SpvOpMemoryModel || op == SpvOpEntryPoint || op == SpvOpExecutionMode ||
           op == SpvOpExecutionModeId;
}

/* The index of the seal's first word, which can be past the end of a damaged module. */
static size_t find_place(const uint32_t *words, size_t count)
{
    size_t at = SPIRV_HEADER_WORDS;
    while (at < count && spirv_length(words + at) && precedes_debug_section(spirv_op(words + at)))
        at += spirv_length(words + at);
    return at;
}

static seal_text text_for(const void *head, size_t head_bytes, const void *tail, size_t tail_bytes)
{
    seal_text seal = {{0}};
    const uint64_t hash = XXH3_64bits_withSeed(tail, tail_bytes, XXH3_64bits(head, head_bytes));
    (void)snprintf(seal.text, sizeof seal.text, PREFIX "%016" PRIx64, hash);
    return seal;
}

void seal_add(buffer *spirv)
{
    const uint32_t *words = BUFFER_ITEMS(spirv, const uint32_t);
    const size_t head = find_place(words, BUFFER_COUNT(spirv, uint32_t)) * sizeof *words;
    const uint32_t id = words[3];
    spirv_set_bound(spirv, id + 1);

    buffer sealed = {0};
    buffer_append(&sealed, words, head);
    const size_t start = spirv_begin(&sealed, SpvOpString);
    spirv_write_word(&sealed, id);
    spirv_write_string(&sealed, text_for(words, head, spirv->data + head, spirv->size - head).text);
    spirv_end(&sealed, start);
    buffer_append(&sealed, spirv->data + head, spirv->size - head);
    buffer_free(spirv);
    *spirv = sealed;
}

bool seal_is_instruction(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpString) && starts_with(spirv_string(instruction, 2), PREFIX);
}

bool seal_is_intact(const ocfe_binary *object)
{
    const uint32_t *words = object->data;
    const size_t count = object->bytes / sizeof *words;
    const size_t at = find_place(words, count);
    if (at >= count || spirv_length(words + at) > count - at || !seal_is_instruction(words + at))
        return false;
    const uint32_t *tail = spirv_next(words + at);
    const seal_text expected = text_for(words, at * sizeof *words, tail,
                                        object->bytes - (size_t)(tail - words) * sizeof *words);
    return words[at + 1] == words[3] - 1 &&
           spirv_length(words + at) == 2 + sizeof expected / sizeof *words &&
           memcmp(words + at + 2, &expected, sizeof expected) == 0;
}
