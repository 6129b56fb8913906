#include "builtin_declarations/pattern.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_MEMBERS = 11,
    LONGEST_TEXT = 511
};

typedef struct set {
    const char *members[MOST_MEMBERS + 1];
    const char *companions[MOST_MEMBERS];
} set;

#define INTEGERS "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"
#define SIGNED_TWINS "char", "char", "short", "short", "int", "int", "long", "long"
#define REALS "half", "float", "double"
#define SET(letter) [(letter) - 'A']

/* A leading ~ marks an address space that is used only where there is no generic one. */
static const set sets['Z' - 'A' + 1] = {
    /* Element types. Companions are the signed integers of the same size. */
    SET('F') = {{REALS}, {"short", "int", "long"}},
    SET('I') = {{INTEGERS}, {SIGNED_TWINS}},
    SET('T') = {{INTEGERS, REALS}, {SIGNED_TWINS, "short", "int", "long"}},
    SET('R') = {{INTEGERS, REALS}, {0}},
    SET('W') = {{"int", "uint", "long", "ulong", REALS}, {0}},
    SET('E') = {{"char", "uchar", "short", "ushort"}, {0}},
    SET('J') = {{"int", "uint", "long", "ulong"}, {0}},
    /* A sign; a type and the next wider one; a real type and its name in feature macros. */
    SET('U') = {{"", "u"}, {0}},
    SET('H') = {{"char", "short", "int"}, {"short", "int", "long"}},
    SET('Q') = {{REALS}, {"fp16", "fp32", "fp64"}},
    /* Vector widths. */
    SET('N') = {{"", "2", "3", "4", "8", "16"}, {0}},
    SET('V') = {{"2", "3", "4", "8", "16"}, {0}},
    SET('G') = {{"", "2", "3", "4"}, {0}},
    SET('L') = {{"2", "4", "8", "16"}, {0}},
    SET('M') = {{"2", "4", "8", "16"}, {0}},
    SET('O') = {{"", "2", "4", "8"}, {0}},
    /* Address spaces: writable, readable, of atomic objects, and shared between work-items. */
    SET('A') = {{"~global", "~local", "~private", "generic"}, {0}},
    SET('C') = {{"~global", "~local", "~private", "generic", "constant"}, {0}},
    SET('B') = {{"~global", "~local", "generic"}, {0}},
    SET('X') = {{"global", "local"}, {"local", "global"}},
    /* Rounding suffixes. */
    SET('D') = {{"", "_rte", "_rtz", "_rtp", "_rtn"}, {0}},
    /* An image function's suffix and its element type; images and the width of a coordinate. */
    SET('P') = {{"f", "i", "ui", "h"}, {"float", "int", "uint", "half"}},
    SET('K') = {{"image1d_t", "image1d_array_t", "image2d_t", "image2d_array_t", "image3d_t"},
                {"", "2", "2", "4", "4"}},
    SET('Z') = {{"image2d_depth_t", "image2d_array_depth_t"}, {"2", "4"}},
    SET('Y') = {{"image2d", "image2d_array"}, {"2", "4"}},
};

typedef struct expansion {
    const char *end;
    pattern_choices choices;
    pattern_fn found;
    void *context;
    char text[LONGEST_TEXT + 1];
} expansion;

static size_t append(expansion *self, size_t length, const char *text, size_t count)
{
    if (count > LONGEST_TEXT - length)
        count = LONGEST_TEXT - length;
    memcpy(self->text + length, text, count);
    return length + count;
}

static void expand(expansion *self, const char *rest, size_t length);

static void expand_variable(expansion *self, const char *rest, size_t length)
{
    const int index = toupper(rest[1]) - 'A';
    const set *values = &sets[index];
    const uint8_t bound = self->choices.of[index];
    for (uint8_t i = bound ? (uint8_t)(bound - 1) : 0; values->members[i]; i++) {
        const char *value = isupper(rest[1]) ? values->members[i] : values->companions[i];
        self->choices.of[index] = (uint8_t)(i + 1);
        expand(self, rest + 2, append(self, length, value, strlen(value)));
        if (bound)
            break;
    }
    self->choices.of[index] = bound;
}

static void expand_choices(expansion *self, const char *rest, size_t length)
{
    const char *close = strchr(rest, '}');
    while (rest < close) {
        const size_t count = strcspn(++rest, ",}");
        expand(self, close + 1, append(self, length, rest, count));
        rest += count;
    }
}

static void expand(expansion *self, const char *rest, size_t length)
{
    const char *special = rest;
    while (special < self->end && *special != '$' && *special != '{')
        special++;
    length = append(self, length, rest, (size_t)(special - rest));
    if (special == self->end) {
        self->text[length] = '\0';
        self->found(self->context, self->text, length, &self->choices);
    } else if (*special == '$') {
        expand_variable(self, special, length);
    } else {
        expand_choices(self, special, length);
    }
}

void pattern_expand(const char *pattern, size_t length, const pattern_choices *choices,
                    pattern_fn found, void *context)
{
    expansion self;
    self.end = pattern + length;
    self.choices = *choices;
    self.found = found;
    self.context = context;
    expand(&self, pattern, 0);
}
