#include "builtin_declarations/pattern.h"

#include "support/buffer.h"
#include "support/text.h"

#include <string.h>

enum {
    MOST_MEMBERS = 11,
    MOST_PIECES = 32,
    LONGEST_TEXT = 511
};

typedef struct set {
    const char *name;
    const char *members[MOST_MEMBERS + 1];
} set;

#define INTEGERS "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"
#define SIGNED_INTEGERS "char", "char", "short", "short", "int", "int", "long", "long"
#define REALS "half", "float", "double"

/* A set with a dot in its name comes straight after the one that it goes with. */
static const set sets[] = {
    /* Widths of vectors. Those called n include that of a scalar. */
    {"<n>", {"", "2", "3", "4", "8", "16"}},
    {"<n_to_4>", {"", "2", "3", "4"}},
    {"<n_to_8>", {"", "2", "4", "8"}},
    {"<lanes>", {"2", "3", "4", "8", "16"}},
    {"<in_lanes>", {"2", "4", "8", "16"}},
    {"<out_lanes>", {"2", "4", "8", "16"}},
    /* Elements. */
    {"<real>", {REALS}},
    {"<real.signed>", {"short", "int", "long"}},
    {"<scalar>", {INTEGERS, REALS}},
    {"<scalar.signed>", {SIGNED_INTEGERS, "short", "int", "long"}},
    {"<integer>", {INTEGERS}},
    {"<integer.signed>", {SIGNED_INTEGERS}},
    {"<small_integer>", {"char", "uchar", "short", "ushort"}},
    {"<large_integer>", {"int", "uint", "long", "ulong"}},
    {"<large_scalar>", {"int", "uint", "long", "ulong", REALS}},
    {"<narrow>", {"char", "short", "int"}},
    {"<narrow.doubled>", {"short", "int", "long"}},
    {"<sign>", {"", "u"}},
    {"<rounding>", {"", "_rte", "_rtz", "_rtp", "_rtn"}},
    /* Address spaces; see BUILTIN_FUNCTION for the ~. */
    {"<writable>", {"~global", "~local", "~private", "generic"}},
    {"<readable>", {"~global", "~local", "~private", "generic", "constant"}},
    {"<atomic_space>", {"~global", "~local", "generic"}},
    {"<shared>", {"global", "local"}},
    {"<shared.other>", {"local", "global"}},
    /* Images, each with the width of its coordinates. */
    {"<texel>", {"float", "int", "uint", "half"}},
    {"<texel.suffix>", {"f", "i", "ui", "h"}},
    {"<image>", {"image1d_t", "image1d_array_t", "image2d_t", "image2d_array_t", "image3d_t"}},
    {"<image.coords>", {"", "2", "2", "4", "4"}},
    {"<depth_image>", {"image2d_depth_t", "image2d_array_depth_t"}},
    {"<depth_image.coords>", {"2", "4"}},
    {"<image2d>", {"image2d", "image2d_array"}},
    {"<image2d.coords>", {"2", "4"}},
};
_Static_assert(COUNT_OF(sets) == PATTERN_SET_COUNT, "pattern_choices has a place for each set");

/* Plain text, and then a set, braces or the end of the pattern. */
typedef struct piece {
    const char *text;
    size_t length;
    const set *values;
    uint8_t *choice; /* among those values */
} piece;

typedef struct expansion {
    piece pieces[MOST_PIECES];
    const piece *last;
    pattern_choices choices;
    pattern_fn found;
    void *context;
    char text[LONGEST_TEXT + 1];
} expansion;

static bool find_set(expansion *self, piece *at, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        if (name[1] == sets[i].name[1] && starts_with(name, sets[i].name)) {
            at->values = &sets[i];
            at->choice = &self->choices.of[strchr(sets[i].name, '.') ? i - 1 : i];
            return true;
        }
    }
    return false;
}

/* Names of sets are looked up here, once, because expansion passes each piece many times. */
static bool cut_into_pieces(expansion *self, const char *rest, const char *end)
{
    for (piece *at = self->pieces; at < self->pieces + MOST_PIECES; at++) {
        const char *opening = rest;
        while (opening < end && *opening != '<' && *opening != '{')
            opening++;
        *at = (piece){rest, (size_t)(opening - rest), NULL, NULL};
        self->last = at;
        if (opening == end)
            return true;
        const char *closing = memchr(opening, *opening == '<' ? '>' : '}', (size_t)(end - opening));
        if (!closing || (*opening == '<' && !find_set(self, at, opening)))
            return false;
        rest = closing + 1;
    }
    return false;
}

static size_t append(expansion *self, size_t length, const char *text, size_t count)
{
    if (count > LONGEST_TEXT - length)
        count = LONGEST_TEXT - length;
    memcpy(self->text + length, text, count);
    return length + count;
}

static void expand(expansion *self, const piece *at, size_t length);

static void expand_set(expansion *self, const piece *at, size_t length)
{
    const uint8_t bound = *at->choice;
    for (uint8_t i = bound ? (uint8_t)(bound - 1) : 0; at->values->members[i]; i++) {
        const char *member = at->values->members[i];
        *at->choice = (uint8_t)(i + 1);
        expand(self, at + 1, append(self, length, member, strlen(member)));
        if (bound)
            break;
    }
    *at->choice = bound;
}

static void expand_braces(expansion *self, const piece *at, size_t length)
{
    for (const char *rest = at->text + at->length; *rest != '}';) {
        const size_t count = strcspn(++rest, ",}");
        expand(self, at + 1, append(self, length, rest, count));
        rest += count;
    }
}

static void expand(expansion *self, const piece *at, size_t length)
{
    length = append(self, length, at->text, at->length);
    if (at == self->last) {
        self->text[length] = '\0';
        self->found(self->context, self->text, length, &self->choices);
    } else if (at->values) {
        expand_set(self, at, length);
    } else {
        expand_braces(self, at, length);
    }
}

bool pattern_expand(const char *pattern, size_t length, const pattern_choices *choices,
                    pattern_fn found, void *context)
{
    expansion self;
    self.choices = *choices;
    self.found = found;
    self.context = context;
    if (!cut_into_pieces(&self, pattern, pattern + length))
        return false;
    expand(&self, self.pieces, 0);
    return true;
}
