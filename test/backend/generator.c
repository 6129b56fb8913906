/* Expands a small grammar at random. Arithmetic is unsigned or goes through dialect.h, expressions
 * have no side effects, each loop has a bound, and each goto burns fuel, so every program has one
 * meaning and ends. */
#include "backend/generator.h"

#include <stdbool.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PICK(self, rules) (rules)[below((self), COUNT_OF(rules))]

enum {
    HELPERS = 2,
    LABELS = 3,
    EXPRESSION_DEPTH = 3,
    STATEMENT_DEPTH = 3
};

typedef struct generator {
    FILE *out;
    unsigned short random[3];
    unsigned seed;
    unsigned helpers; /* that may be called */
    unsigned labels;  /* that have been placed */
    unsigned expression_depth, statement_depth, loop_depth;
} generator;

/* In a rule, $ and a letter stand for: e a value, c a condition, v a vector, p a place, s some
 * statements, b the body of a loop, i its counter, k a constant, n a digit below 4, t a type,
 * l a label, h a helper, # the seed. Values are uint or ulong. */
static const char *const leaves[] = {
    "$k", "$k", "a",     "b",          "(uint)$p",  "(uint)$p", "(ulong)$p",   "wide",
    "i0", "i1", "input", "(uint)tiny", "shared->l", "(uint)$p", "LANE(v, $n)", "(uint)flag",
};
static const char *const values[] = {
    "($e + $e)",
    "($e - $e)",
    "($e * $e)",
    "($e & $e)",
    "($e | $e)",
    "($e ^ $e)",
    "(~$e)",
    "(-$e)",
    "($e / ($e | 1u))",
    "($e % ($e | 1u))",
    "SHIFT((uint)$e, <<, $e)",
    "SHIFT((ulong)$e, >>, $e)",
    "(uint)SHIFT((int)$e, >>, $e)",
    "(uint)((int)$e / (int)($e % 100u + 2u))",
    "(ulong)((long)$e % -(long)($e % 1000u + 2u))",
    "(uint)((short)$e * (schar)$e)",
    "(uint)($t)$e",
    "(ulong)($t)$e",
    "(uint)$c",
    "($c ? $e : $e)",
    "(uint)table_$#[$e % 8u]",
    "(uint)records_$#[$e & 1u].a[$n]",
    "array[$e % 5u]",
    "rotate((uint)$e, (uint)$e)",
    "(uint)min((int)$e, (int)$e)",
    "max((uint)$e, (uint)$e)",
    "mul_hi((uint)$e, (uint)$e)",
    "popcount((ulong)$e)",
    "__builtin_bswap32((uint)$e)",
    "(ulong)((ulonglong)$e * $e >> ($e & 127u))",
    "(ulong)((((ulonglong)$e << 64) + $e) % ($e | 1u))",
    "LANE($v, $n)",
};
static const char *const conditions[] = {
    "($e < $e)",
    "((int)$e <= (int)$e)",
    "((long)$e > (long)$e)",
    "(($e & 3u) == ($e & 3u))",
    "($e % 3u != 0u)",
    "($c && $c)",
    "($c || $c)",
    "!$c",
};
static const char *const vectors[] = {
    "($v + $v)",
    "($v * $v)",
    "($v ^ $v)",
    "($v >> ($v & 31u))",
    "($v - (uint)$e)",
    "AS_UINT4($v < $v)",
    "SWIZZLE($v, $n, $n, $n, $n)",
    "UINT4($e, $e, $e, $e)",
    "($c ? $v : $v)",
};
static const char *const places[] = {
    "a",      "b",          "wide",      "small",         "tiny",      "flag",     "mine.c",
    "mine.l", "mine.a[$n]", "shared->c", "shared->a[$n]", "array[$n]", "*pointer",
};
static const char *const simple_statements[] = {
    "$p = $e;",
    "$p = $e;",
    "a += (uint)$e;",
    "b ^= (uint)$e;",
    "wide = wide * 31u + $e;",
    "array[$e % 5u] = (uint)$e;",
    "v = $v;",
    "LANE(v, $n) = (uint)$e;",
    "pointer = $c ? &array[$n] : &shared->word;",
    "mine = *shared;",
    "*shared = $c ? mine : *shared;",
    "if ($c && fuel-- > 0) goto $l;",
    "if ($c && $c && $c) return $e;",
    "$h;",
};
static const char *const compound_statements[] = {
    "if ($c) {\n$s}",
    "if ($c) {\n$s} else {\n$s}",
    "for ($i = 0; $i < 2u + $n; $i++) {\n$b}",
    "$i = $n;\nUNROLL\nwhile ($i++ < 5u) {\n$b}",
    "$i = 0;\nUNROLL_TWICE\ndo {\n$b} while (++$i < 4u && $c);",
    "switch ($e % 7u) {\ncase 0: case 5:\n$s break;\ncase 1:\n$s case 2: case 6:\n$s}",
    "switch (($t)$e & 3) {\ndefault:\n$s case 1: break;\ncase 2:\n$s}",
};
static const char *const loop_exits[] = {"", "", "if ($c) break;\n", "if ($c) continue;\n"};
static const char *const types[] = {"schar", "uchar", "short", "ushort", "int", "uint", "long"};
static const char *const constants[] = {
    "0u", "1u", "7u", "255u", "0x80000000u", "0xffffffffu", "0x9e3779b9u", "0x8000000000000001ul"};

static unsigned below(generator *self, size_t bound)
{
    return (unsigned)((size_t)nrand48(self->random) / 16 % bound);
}

static void expand(generator *self, const char *rule);

static void expand_expression(generator *self, const char *rule, const char *leaf)
{
    const bool is_leaf = below(self, EXPRESSION_DEPTH) < self->expression_depth;
    self->expression_depth++;
    expand(self, is_leaf ? leaf : rule);
    self->expression_depth--;
}

static void expand_statements(generator *self)
{
    for (unsigned count = self->statement_depth ? 1 + below(self, 2) : 5; count; count--) {
        if (self->labels < LABELS && below(self, 6) == 0)
            fprintf(self->out, "label%u:;\n", self->labels++);
        const bool nests = below(self, STATEMENT_DEPTH + 1) > self->statement_depth + 1;
        self->statement_depth++;
        expand(self, nests ? PICK(self, compound_statements) : PICK(self, simple_statements));
        self->statement_depth--;
        fputc('\n', self->out);
    }
}

static void expand_symbol(generator *self, char symbol)
{
    const char *rule = NULL;
    switch (symbol) {
    case 'e':
        rule = PICK(self, values);
        expand_expression(self, rule, PICK(self, leaves));
        break;
    case 'c':
        expand_expression(self, PICK(self, conditions), "($e & 4u)");
        break;
    case 'v':
        expand_expression(self, PICK(self, vectors), "v");
        break;
    case 'p':
        expand(self, PICK(self, places));
        break;
    case 's':
        expand_statements(self);
        break;
    case 'b':
        self->loop_depth++;
        expand(self, "$s");
        expand(self, PICK(self, loop_exits));
        expand(self, "$s");
        self->loop_depth--;
        break;
    case 'h':
        if (self->helpers) {
            fprintf(self->out, "wide += helper_%u_%u", self->seed, below(self, self->helpers));
            expand(self, "($e, mine, shared)");
        }
        break;
    case 'k':
        fputs(PICK(self, constants), self->out);
        break;
    case 't':
        fputs(PICK(self, types), self->out);
        break;
    case 'i':
        fprintf(self->out, "i%u", self->loop_depth);
        break;
    case 'l':
        fprintf(self->out, "label%u", below(self, LABELS));
        break;
    default:
        fprintf(self->out, "%u", symbol == '#' ? self->seed : below(self, 4));
    }
}

static void expand(generator *self, const char *rule)
{
    for (; *rule; rule++) {
        if (*rule == '$')
            expand_symbol(self, *++rule);
        else
            fputc(*rule, self->out);
    }
}

static void generate_helper(generator *self)
{
    fprintf(self->out, "static ulong helper_%u_%u", self->seed, self->helpers);
    expand(self, "(ulong input, record mine, record *shared) {\n"
                 "uint a = (uint)input, b = (uint)$k, i0 = 0, i1 = 1, i2 = 2;\n"
                 "uint array[5] = {(uint)$k, $n}, *pointer = &array[4];\n"
                 "ulong wide = input * 0x2545f4914f6cdd1dul; ushort small = $n; schar tiny = -$n;\n"
                 "bool flag = a & 1u; int fuel = 4; uint4 v = UINT4(a, b, $k, wide >> 32);\n");
    self->labels = 0;
    expand(self, "$s");
    while (self->labels < LABELS)
        fprintf(self->out, "label%u:;\n", self->labels++);
    expand(self, "for (i0 = 0; i0 < 5; i0++) wide = wide * 33u + array[i0];\n"
                 "wide = (wide * 33u + a) * 33u + b + small + (uint)tiny + flag + digest(&mine);\n"
                 "return wide + LANE(v, 0) * 3u + LANE(v, 1) * 5u + LANE(v, 2) * 7u + LANE(v, 3);\n"
                 "}\n");
    self->helpers++;
}

void generate_kernel(FILE *out, unsigned seed)
{
    /* Neighbouring seeds must not give neighbouring streams. */
    const unsigned mixed = seed * 0x9e3779b1U;
    generator self = {.out = out,
                      .random = {0x330e, (unsigned short)(mixed >> 16), (unsigned short)mixed},
                      .seed = seed};
    expand(&self,
           "CONSTANT ushort table_$#[8] = {$n, 300, (ushort)$k, 65535, $n1, (ushort)$k};\n"
           "CONSTANT record records_$#[2] = {{1, $k, {$n, -$n}, 9}, {2, 3, {4, 5, -6, 7}}};\n");
    while (self.helpers < HELPERS)
        generate_helper(&self);
    expand(&self, "static __attribute__((noinline)) ulong kernel_$#(ulong input) {\n"
                  "record state = records_$#[input & 1u];\n"
                  "ulong first = helper_$#_0(input, state, &state);\n"
                  "ulong second = helper_$#_1(first ^ input, state, &state);\n"
                  "return first * 3u + second + digest(&state);\n"
                  "}\n");
}
