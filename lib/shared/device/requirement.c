#include "device/model.h"

#include <string.h>

/* The offset of the first `wanted` that no further bracket encloses, or `length`. */
static size_t find_outer(const char *text, size_t length, char wanted)
{
    int depth = 0;
    for (size_t i = strcspn(text, "+|()"); i < length; i += 1 + strcspn(text + i + 1, "+|()")) {
        if (depth == 0 && text[i] == wanted)
            return i;
        depth += (text[i] == '(') - (text[i] == ')');
    }
    return length;
}

static requirement read_part(const char *text, size_t length)
{
    if (length > 2 && text[0] == '(' && find_outer(text + 1, length - 1, ')') == length - 2)
        return read_part(text + 1, length - 2);
    if (find_outer(text, length, REQUIREMENT_ANY) < length)
        return (requirement){REQUIREMENT_ANY, text, length};
    const bool is_term = find_outer(text, length, REQUIREMENT_ALL) == length;
    return (requirement){is_term ? REQUIREMENT_TERM : REQUIREMENT_ALL, text, length};
}

requirement requirement_read(const char *text)
{
    return text && *text ? read_part(text, strlen(text)) : (requirement){REQUIREMENT_ALL, NULL, 0};
}

bool requirement_take(requirement *rest, requirement *part)
{
    if (!rest->text)
        return false;
    const size_t length = find_outer(rest->text, rest->length, (char)rest->kind);
    *part = read_part(rest->text, length);
    rest->text = length < rest->length ? rest->text + length + 1 : NULL;
    rest->length -= length + (rest->text != NULL);
    return true;
}

static const char *spell(requirement term, word *spelling)
{
    const size_t kept = term.length < MAX_WORD_LENGTH ? term.length : MAX_WORD_LENGTH;
    spelling->text[kept] = '\0';
    return memcpy(spelling->text, term.text, kept);
}

const ocfe_extension *requirement_extension(requirement term)
{
    word spelling;
    return ocfe_extension_find(spell(term, &spelling));
}

bool requirement_holds(requirement whole, term_test test, const void *context)
{
    word spelling;
    if (whole.kind == REQUIREMENT_TERM)
        return test(context, spell(whole, &spelling));
    const bool needs_all = whole.kind == REQUIREMENT_ALL;
    for (requirement part; requirement_take(&whole, &part);)
        if (requirement_holds(part, test, context) != needs_all)
            return !needs_all;
    return needs_all;
}

bool term_holds(const ocfe_device *device, const name_set *names, const char *term)
{
    if (term[0] == 'c' || term[0] == '_')
        return set_has(names, term);
    if (starts_with(term, SPIRV_PREFIX))
        return set_has(&device->spirv, term);
    if (starts_with(term, IL_PREFIX))
        return device->spirv_versions >= version_bit(read_version(term + strlen(IL_PREFIX)));
    if (strcmp(term, "EMBEDDED_PROFILE") == 0)
        return device->traits.embedded_profile;
    const uint32_t version = read_version(term);
    return version && device->traits.version >= version;
}

static bool usable_term(const void *context, const char *term)
{
    const ocfe_device *device = context;
    return term_holds(device, &device->usable, term);
}

bool device_meets_part(const ocfe_device *device, requirement part)
{
    return requirement_holds(part, usable_term, device);
}

bool device_meets(const ocfe_device *device, const char *text)
{
    return !text || device_meets_part(device, requirement_read(text));
}
