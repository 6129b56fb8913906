#include "c_array.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    WORDS_PER_LINE = 8
};

/* The keywords of C23 and C++23, and the other words that have a meaning in any program. */
static const char TAKEN_WORDS[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await "
    "co_return co_yield compl concept const const_cast consteval constexpr constinit continue "
    "decltype default delete do double dynamic_cast else enum explicit export extern false float "
    "for friend goto if inline int linux long main mutable namespace new noexcept not not_eq "
    "nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast std struct switch "
    "template this thread_local throw true try typedef typeid typename typeof typeof_unqual union "
    "unix unsigned using virtual void volatile wchar_t while xor xor_eq ";

/* For the keywords that look like these, and for the names of <stdint.h>. */
static const char *const TAKEN_PATTERNS[] = {
    "_@(Align@(as|of)|Atomic|BitInt|Bool|Complex|Generic|Imaginary|Noreturn|Pragma)",
    "_@(Static_assert|Thread_local|Decimal+([0-9])|Float+([0-9])?(x))",
    "__*__",
    "@(?(u)int*|char+([0-9]))_t",
    "@(?(U)INT*|PTRDIFF|SIG_ATOMIC|SIZE|WCHAR|WINT)_@(MIN|MAX|WIDTH)",
};

static bool is_taken(const char *name)
{
    const size_t length = strlen(name);
    for (const char *word = TAKEN_WORDS; *word; word = strchr(word, ' ') + 1) {
        if (strncmp(word, name, length) == 0 && word[length] == ' ')
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(TAKEN_PATTERNS); i++) {
        if (fnmatch(TAKEN_PATTERNS[i], name, FNM_EXTMATCH) == 0)
            return true;
    }
    return false;
}

bool c_array_can_be_named(const char *name)
{
    for (const char *at = name; *at; at++) {
        if (!isalnum((unsigned char)*at) && *at != '_')
            return false;
    }
    return *name && !isdigit((unsigned char)*name) && !is_taken(name);
}

/* A module can have millions of words, for which printf is slow. */
static void append_word(buffer *header, uint32_t word)
{
    char text[] = " 0x00000000,";
    for (char *digit = strchr(text, ',') - 1; word; word >>= 4)
        *digit-- = "0123456789abcdef"[word & 0xf];
    buffer_append(header, text, strlen(text));
}

buffer c_array_header(const char *name, const uint32_t *words, size_t count)
{
    /* With the hash in the guard, another module of this name is an error, and is not skipped. */
    const uint64_t hash = XXH3_64bits(words, count * sizeof *words);
    buffer header = {0};
    buffer_printf(&header,
                  "/* A SPIR-V module, written by ocfe-compile. */\n"
                  "#ifndef OCFE_%016" PRIX64 "_%s\n"
                  "#define OCFE_%016" PRIX64 "_%s\n\n"
                  "#include <stdint.h>\n\n"
                  "static const uint32_t %s[] = {",
                  hash, name, hash, name, name);
    for (size_t i = 0; i < count; i++) {
        if (i % WORDS_PER_LINE == 0)
            buffer_append_text(&header, "\n   ");
        append_word(&header, words[i]);
    }
    buffer_append_text(&header, "\n};\n\n#endif\n");
    return header;
}
