#include "protocol/question.h"

#include "protocol/wire.h"

#include <string.h>

/* It stands where a reply has its status. */
static const uint32_t QUESTION = UINT32_MAX;

ocfe_header question_ask(const header_line *host, const char *name, buffer *answer)
{
    buffer question = {0};
    wire_begin(&question);
    wire_put_word(&question, QUESTION);
    wire_put_text(&question, name);
    wire_end(&question);
    host->ask(host->context, &question, answer);
    buffer_free(&question);

    wire_reader reader = wire_read(answer);
    ocfe_header header = {.name = name};
    if (wire_get_bool(&reader))
        header.text = wire_get_data(&reader, &header.length);
    return header;
}

bool is_question(const buffer *message)
{
    wire_reader reader = wire_read(message);
    return wire_get_word(&reader) == QUESTION;
}

static void write_answer(const ocfe_includer *includer, const char *name, buffer *answer)
{
    ocfe_header header = {.name = name};
    const bool is_found = includer && name && includer->find(includer->user, name, &header);
    wire_begin(answer);
    wire_put_word(answer, is_found && header.text);
    if (is_found && header.text)
        wire_put_data(answer, header.text, header.length ? header.length : strlen(header.text));
    wire_end(answer);
    if (is_found && includer->release)
        includer->release(includer->user, &header);
}

void question_answer(const ocfe_includer *includer, const buffer *question, buffer *answer)
{
    wire_reader reader = wire_read(question);
    wire_get_word(&reader);
    write_answer(includer, wire_get_text(&reader), answer);
}

digest question_digest(const buffer *answer)
{
    return digest_of(answer->data, answer->size);
}

bool question_has_same_answer(const ocfe_includer *includer, const char *name, digest before)
{
    buffer answer = {0};
    write_answer(includer, name, &answer);
    const bool is_same = !answer.failed && digest_equal(question_digest(&answer), before);
    buffer_free(&answer);
    return is_same;
}
