/* Lists of words, version numbers and sorted sets of names. */
#include "device/model.h"

#include <string.h>

bool next_word(const char **list, word *out)
{
    static const char separators[] = " \t\r\n,";
    if (!*list)
        return false;
    const char *start = *list + strspn(*list, separators);
    const size_t length = strcspn(start, separators);
    const size_t kept = length < sizeof out->text ? length : sizeof out->text - 1;
    memcpy(out->text, start, kept);
    out->text[kept] = '\0';
    *list = start + length;
    return length > 0;
}

uint32_t read_version(const char *text)
{
    if (text[0] < '1' || text[0] > '6' || text[1] != '.' || text[2] < '0' || text[2] > '9' ||
        (text[3] != '\0' && text[3] != ' '))
        return 0;
    return (uint32_t)((text[0] - '0') * 100 + (text[2] - '0') * 10);
}

version_set version_bit(uint32_t version)
{
    const bool valid = version >= 100 && version < 700 && version % 10 == 0;
    return valid ? UINT64_C(1) << (version / 10 - 10) : 0;
}

version_set versions_up_to(uint32_t version)
{
    const version_set bit = version_bit(version);
    return bit ? bit | (bit - 1) : 0;
}

/* Finds where `name` is, or where it would go. */
static bool locate(const name_set *set, const char *name, size_t *index)
{
    size_t low = 0;
    size_t high = set->count;
    while (low < high) {
        *index = low + (high - low) / 2;
        const int order = strcmp(name, set->items[*index]);
        if (order == 0)
            return true;
        if (order < 0)
            high = *index;
        else
            low = *index + 1;
    }
    *index = low;
    return false;
}

bool set_has(const name_set *set, const char *name)
{
    size_t index;
    return locate(set, name, &index);
}

bool set_add(name_set *set, const char *name)
{
    size_t index;
    if (locate(set, name, &index))
        return true;
    if (set->count == MAX_NAMES)
        return false;
    memmove(&set->items[index + 1], &set->items[index], (set->count - index) * sizeof(char *));
    set->items[index] = name;
    set->count++;
    return true;
}

void set_remove(name_set *set, const char *name)
{
    size_t index;
    if (!locate(set, name, &index))
        return;
    set->count--;
    memmove(&set->items[index], &set->items[index + 1], (set->count - index) * sizeof(char *));
}
