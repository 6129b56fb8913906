/* The extension that a misspelt name most likely means. */
#include "device/model.h"

#include <string.h>

static char lower_case(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours, without regard to case. */
static size_t edit_distance(const char *from, const char *to)
{
    const size_t length = strlen(to);
    size_t rows[3][MAX_WORD_LENGTH + 1] = {{0}};
    for (size_t j = 0; j <= length; j++)
        rows[0][j] = j;
    size_t i = 0;
    for (; from[i]; i++) {
        const size_t *older = rows[(i + 2) % 3];
        const size_t *previous = rows[i % 3];
        size_t *row = rows[(i + 1) % 3];
        row[0] = i + 1;
        for (size_t j = 0; j < length; j++) {
            const size_t changed = previous[j] + (lower_case(from[i]) != lower_case(to[j]));
            row[j + 1] = least(changed, least(previous[j + 1], row[j]) + 1);
            if (i && j && from[i] == to[j - 1] && from[i - 1] == to[j])
                row[j + 1] = least(row[j + 1], older[j - 1] + 1);
        }
    }
    return rows[i % 3][length];
}

typedef struct search {
    const char *misspelt;
    const char *best;
    size_t distance; /* of the best, or one more than is close enough */
} search;

static void consider(search *self, const char *name)
{
    if (starts_with(name, FEATURE_PREFIX) != starts_with(self->misspelt, "__"))
        return;
    const size_t distance = edit_distance(self->misspelt, name);
    if (distance < self->distance && strcmp(name, self->misspelt) != 0) {
        self->best = name;
        self->distance = distance;
    }
}

const char *extension_suggest(const ocfe_device *device, const char *misspelt)
{
    const size_t length = strlen(misspelt);
    if (length > MAX_WORD_LENGTH)
        return NULL;
    search self = {.misspelt = misspelt, .distance = least(length / 4, 3) + 1};
    /* The device's own names come first, so they win a tie. */
    for (size_t i = 0; i < device->usable.count; i++)
        consider(&self, device->usable.items[i]);
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        consider(&self, row->name);
    return self.best;
}
