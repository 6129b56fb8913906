#include "protocol/job.h"

#include "device/device.h"
#include "protocol/wire.h"

#include <stdio.h>
#include <string.h>

static void put_source(buffer *message, const char *text, size_t length)
{
    wire_put_data(message, text, length ? length : strlen(text));
}

static void put_header(buffer *message, const ocfe_header *header)
{
    wire_put_text(message, header->name);
    put_source(message, header->text, header->length);
}

static void put_object(buffer *message, const ocfe_binary *object, size_t index)
{
    char name[32];
    snprintf(name, sizeof name, "object %zu", index + 1);
    wire_put_text(message, object->name ? object->name : name);
    wire_put_data(message, object->data, object->bytes);
}

void job_encode(const job *self, buffer *message)
{
    const ocfe_request *request = &self->request;
    wire_begin(message);
    wire_put_word(message, self->call);
    wire_put_word(message, (uint32_t)self->max_source_bytes);
    wire_put_word(message, request->output);
    wire_put_word(message, request->pragmas);
    wire_put_word(message, request->max_spirv_version);
    wire_put_word(message, request->no_filesystem);
    wire_put_word(message, request->validate);
    wire_put_word(message, request->colour);
    wire_put_word(message, request->strip);
    wire_put_text(message, request->device ? device_text(request->device) : NULL);
    wire_put_text(message, request->options);
    wire_put_text(message, request->source_name);
    wire_put_word(message, (uint32_t)request->header_count);
    for (size_t i = 0; i < request->header_count; i++)
        put_header(message, &request->headers[i]);
    wire_put_word(message, request->prelude != NULL);
    if (request->prelude)
        put_header(message, request->prelude);
    wire_put_word(message, request->includer != NULL);
    wire_put_word(message, (uint32_t)request->object_count);
    for (size_t i = 0; i < request->object_count; i++)
        put_object(message, &request->objects[i], i);
    put_source(message, request->source, request->source_length);
}

void job_encode_directory(const char *directory, buffer *message)
{
    wire_put_text(message, directory);
    wire_end(message);
}

static ocfe_header get_header(wire_reader *reader)
{
    ocfe_header header = {.name = wire_get_text(reader)};
    header.text = wire_get_data(reader, &header.length);
    return header;
}

static void get_headers(wire_reader *reader, buffer *headers)
{
    for (uint32_t left = wire_get_word(reader); left && !reader->failed; left--) {
        const ocfe_header header = get_header(reader);
        BUFFER_PUSH(headers, ocfe_header, header);
    }
}

static void get_objects(wire_reader *reader, buffer *objects)
{
    for (uint32_t left = wire_get_word(reader); left && !reader->failed; left--) {
        ocfe_binary object = {.name = wire_get_text(reader)};
        object.data = wire_get_data(reader, &object.bytes);
        BUFFER_PUSH(objects, ocfe_binary, object);
    }
}

bool job_decode(const buffer *message, decoded_job *decoded)
{
    *decoded = (decoded_job){.work.request = OCFE_REQUEST_INIT};
    ocfe_request *request = &decoded->work.request;
    wire_reader reader = wire_read(message);
    decoded->work.call = (ocfe_call)wire_get_at_most(&reader, OCFE_CALL_LINK);
    decoded->work.max_source_bytes = wire_get_word(&reader);
    request->output = (ocfe_output)wire_get_at_most(&reader, OCFE_OUTPUT_DIAGNOSTICS);
    request->pragmas = (ocfe_pragmas)wire_get_at_most(&reader, OCFE_PRAGMAS_STRICT);
    request->max_spirv_version = wire_get_word(&reader);
    request->no_filesystem = wire_get_bool(&reader);
    request->validate = wire_get_bool(&reader);
    request->colour = wire_get_bool(&reader);
    request->strip = wire_get_bool(&reader);
    decoded->device_text = wire_get_optional_text(&reader);
    request->options = wire_get_text(&reader);
    request->source_name = wire_get_text(&reader);
    get_headers(&reader, &decoded->headers);
    request->headers = BUFFER_ITEMS(&decoded->headers, ocfe_header);
    request->header_count = BUFFER_COUNT(&decoded->headers, ocfe_header);
    if (wire_get_bool(&reader)) {
        decoded->prelude = get_header(&reader);
        request->prelude = &decoded->prelude;
    }
    decoded->has_includer = wire_get_bool(&reader);
    get_objects(&reader, &decoded->objects);
    request->objects = BUFFER_ITEMS(&decoded->objects, ocfe_binary);
    request->object_count = BUFFER_COUNT(&decoded->objects, ocfe_binary);
    request->source = wire_get_data(&reader, &request->source_length);
    decoded->work.directory = wire_get_optional_text(&reader);
    return !reader.failed && !reader.left && !decoded->headers.failed && !decoded->objects.failed;
}

void decoded_job_free(decoded_job *decoded)
{
    options_free(&decoded->work.options);
    buffer_free(&decoded->headers);
    buffer_free(&decoded->objects);
}
