#include "json.h"

#include "support/buffer.h"

#include <string.h>

enum {
    LONGEST_CHARACTER_BYTES = 4
};

/* The length of the character that starts `text`, or 0 if jansson does not take it as UTF-8. */
static size_t character_bytes(const char *text)
{
    for (size_t bytes = 1; bytes <= strnlen(text, LONGEST_CHARACTER_BYTES); bytes++) {
        json_t *character = json_stringn(text, bytes);
        if (character) {
            json_decref(character);
            return bytes;
        }
    }
    return 0;
}

static json_t *json_of_repaired_text(const char *text)
{
    buffer repaired = {0};
    while (*text) {
        const size_t bytes = character_bytes(text);
        if (bytes)
            buffer_append(&repaired, text, bytes);
        else
            buffer_append_text(&repaired, "\xEF\xBF\xBD");
        text += bytes ? bytes : 1;
    }
    json_t *string = repaired.failed ? NULL : json_string(buffer_text(&repaired));
    buffer_free(&repaired);
    return string;
}

json_t *json_of_text(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();
    return string ? string : json_of_repaired_text(text);
}

json_t *json_of_position(const ocfe_position *position)
{
    if (!position->file)
        return json_pack("{s:n, s:n, s:n}", "file", "line", "column");
    return json_pack("{s:o, s:I, s:I}", "file", json_of_text(position->file), "line",
                     (json_int_t)position->line, "column", (json_int_t)position->column);
}
