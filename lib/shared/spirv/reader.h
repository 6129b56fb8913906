/* Reads SPIR-V from anywhere without leaving its bounds.
 *
 * An instruction is a pointer to its first word. Once spirv_read has succeeded, each instruction
 * lies inside the module and has a word for every operand that its opcode requires, so those may be
 * indexed directly. Nothing else is trusted: use spirv_word for optional operands, spirv_string for
 * strings and spirv_definition for ids. */
#ifndef OCFE_SPIRV_READER_H
#define OCFE_SPIRV_READER_H

#include "support/buffer.h"

#include <ocfe/base.h>
#include <spirv/unified1/spirv.h>

enum {
    /* The words of the header, after the magic number. */
    SPIRV_VERSION_WORD = 1,
    SPIRV_GENERATOR_WORD = 2,
    SPIRV_BOUND_WORD = 3,
    SPIRV_HEADER_WORDS = 5,
    SPIRV_MAX_INSTRUCTION_WORDS = 0xffff
};

/* The low half of the operand of VecTypeHint, for which SPIRV-Headers has no names. */
typedef enum spirv_hint_type {
    SPIRV_HINT_CHAR,
    SPIRV_HINT_SHORT,
    SPIRV_HINT_INT,
    SPIRV_HINT_LONG,
    SPIRV_HINT_HALF,
    SPIRV_HINT_FLOAT,
    SPIRV_HINT_DOUBLE
} spirv_hint_type;
enum {
    SPIRV_HINT_LANES_SHIFT = 16
};

typedef struct spirv_module {
    const uint32_t *words;     /* the header, in the host's byte order */
    const uint32_t *functions; /* the first OpFunction, or `end` */
    const uint32_t *end;
    uint32_t version;      /* 100 for 1.0, 140 for 1.4 */
    uint32_t bound;        /* every id is below it */
    uint32_t address_bits; /* 32 or 64; 0 under logical addressing */
    uint32_t *offsets;     /* by id: the word at which it is defined, or 0 */
    uint32_t *copy;        /* set if the input was misaligned or byte-swapped */
} spirv_module;

/* Borrows `data`. Gives OCFE_ERROR_MODULE, with the cause in `error` (which may be NULL), or
 * OCFE_ERROR_MEMORY. Call spirv_free either way. */
ocfe_status spirv_read(spirv_module *self, const void *data, size_t bytes, buffer *error);
void spirv_free(spirv_module *self);

/* Only the bounds of a module that ocfe wrote, which are enough for SPIRV_EACH. */
static inline spirv_module spirv_outline(const buffer *spirv)
{
    const uint32_t *words = BUFFER_ITEMS(spirv, const uint32_t);
    return (spirv_module){.words = words, .end = words + BUFFER_COUNT(spirv, uint32_t)};
}

/* Writes why a module is unusable to `error`, which may be NULL, and gives OCFE_ERROR_MODULE. */
__attribute__((format(printf, 2, 3))) ocfe_status spirv_refuse(buffer *error, const char *format,
                                                               ...);

static inline SpvOp spirv_op(const uint32_t *instruction)
{
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static inline uint32_t spirv_length(const uint32_t *instruction)
{
    return instruction[0] >> SpvWordCountShift;
}

static inline const uint32_t *spirv_next(const uint32_t *instruction)
{
    return instruction + spirv_length(instruction);
}

/* Word `at` of an instruction; 0 if there is no such word, or no instruction. */
static inline uint32_t spirv_word(const uint32_t *instruction, uint32_t at)
{
    return instruction && at < spirv_length(instruction) ? instruction[at] : 0;
}

/* False for NULL. */
static inline bool spirv_is(const uint32_t *instruction, SpvOp op)
{
    return instruction && spirv_op(instruction) == op;
}

/* NULL if nothing defines `id`. */
static inline const uint32_t *spirv_definition(const spirv_module *self, uint32_t id)
{
    return id < self->bound && self->offsets[id] ? self->words + self->offsets[id] : NULL;
}

#define SPIRV_EACH_BETWEEN(instruction, begin, stop)                                               \
    for (const uint32_t *instruction = (begin); (instruction) < (stop);                            \
         (instruction) = spirv_next(instruction))
#define SPIRV_EACH(instruction, module)                                                            \
    SPIRV_EACH_BETWEEN (instruction, (module)->words + SPIRV_HEADER_WORDS, (module)->end)
/* What precedes the functions. */
#define SPIRV_EACH_GLOBAL(instruction, module)                                                     \
    SPIRV_EACH_BETWEEN (instruction, (module)->words + SPIRV_HEADER_WORDS, (module)->functions)

/* What follows the OpFunctionEnd of an OpFunction. */
const uint32_t *spirv_function_end(const uint32_t *function);
/* NULL if the function is only declared. */
const uint32_t *spirv_first_label(const uint32_t *function);
/* The parameter after an OpFunction or one of its parameters; NULL after the last. */
const uint32_t *spirv_next_parameter(const uint32_t *instruction);

#define SPIRV_DEBUG_SET "OpenCL.DebugInfo.100"
bool spirv_is_debug_information(const spirv_module *self, const uint32_t *instruction);

/* The string that starts at word `at`; "" if there is none or it has no end. */
const char *spirv_string(const uint32_t *instruction, uint32_t at);
/* The index of the word after that string. */
uint32_t spirv_after_string(const uint32_t *instruction, uint32_t at);

/* The index of the word that holds the result id: 1, 2 (after a result type), or 0 for none. */
uint32_t spirv_result_index(const uint32_t *instruction);
/* The result id, or 0. */
uint32_t spirv_result(const uint32_t *instruction);
/* The definition of the type of the value `id`, or NULL. */
const uint32_t *spirv_type_of(const spirv_module *self, uint32_t id);
/* The value of an integer constant, or a specialisation constant's default. */
bool spirv_integer(const spirv_module *self, uint32_t id, uint64_t *value);

/* Walks the words of an instruction that are ids, its result and result type among them:
 *
 *     spirv_ids ids = spirv_ids_of(module, instruction);
 *     for (uint32_t at; (at = spirv_next_id(&ids));)
 *         use(instruction[at]);
 */
typedef struct spirv_ids {
    const uint32_t *instruction;
    const char *operands;
    const char *repeat;
    uint32_t at;
    uint32_t ids_pending; /* that the operand just passed has as parameters */
    uint32_t case_words;
    uint32_t extension_at; /* where `extension` takes over from `operands` */
    const char *extension;
    bool known; /* false if the instruction may hold ids that the walk cannot find */
} spirv_ids;

spirv_ids spirv_ids_of(const spirv_module *module, const uint32_t *instruction);
/* The index of the next id word, or 0 at the end. */
uint32_t spirv_next_id(spirv_ids *self);

#endif
