#include "api/request.h"

#include "api/compiler.h"
#include "device/device.h"
#include "protocol/wire.h"

#include <string.h>

enum {
    /* Leaves room in a message for what surrounds the inputs. */
    LARGEST_INPUT_BYTES = WIRE_MAX_BYTES - (256 << 20)
};

static bool is_spirv_version(uint32_t version)
{
    return version >= 100 && version < 200 && version % 10 == 0;
}

static const char *find_fault(const ocfe_request *request)
{
    if (!request->source)
        return "it has no source";
    if ((unsigned)request->output > OCFE_OUTPUT_DIAGNOSTICS)
        return "its 'output' is out of range";
    if ((unsigned)request->pragmas > OCFE_PRAGMAS_STRICT)
        return "its 'pragmas' is out of range";
    if (request->max_spirv_version && !is_spirv_version(request->max_spirv_version))
        return "its 'max_spirv_version' is not like 130, which is 1.3";
    for (size_t i = 0; i < request->header_count; i++) {
        const ocfe_header *header = request->headers ? &request->headers[i] : NULL;
        if (!header || !header->name || !*header->name || !header->text)
            return "a header lacks its name or its text";
    }
    const ocfe_header *prelude = request->prelude;
    if (prelude && (!prelude->text || !prelude->name || !is_includable(prelude->name)))
        return "its prelude lacks its text, or a name that could be included";
    if (request->includer && !request->includer->find)
        return "its includer has no 'find'";
    for (size_t i = 0; i < request->object_count; i++) {
        if (!request->objects || !request->objects[i].data)
            return "an object lacks its data";
    }
    return NULL;
}

static const char *find_link_fault(const ocfe_request *request)
{
    if (!request->object_count)
        return "it has no objects to link";
    return request->output == OCFE_OUTPUT_PREPROCESSED ? "a link has no preprocessed output" : NULL;
}

typedef struct size_check {
    size_t max_source_bytes;
    size_t room; /* for the rest of the inputs */
    buffer *error;
} size_check;

static bool take_room(size_check *self, size_t bytes)
{
    if (bytes > self->room) {
        buffer_printf(self->error, "the inputs together pass the size limit of %d bytes",
                      LARGEST_INPUT_BYTES);
        return false;
    }
    self->room -= bytes;
    return true;
}

static bool check_text(size_check *self, const char *name, const char *text, size_t length)
{
    const size_t bytes = length ? length : strnlen(text, self->max_source_bytes + 1);
    if (bytes <= self->max_source_bytes)
        return take_room(self, bytes);
    buffer_printf(self->error, "'%s' passes the source size limit of %zu bytes", name,
                  self->max_source_bytes);
    return false;
}

static bool check_sizes(const job *work, buffer *error)
{
    const ocfe_request *request = &work->request;
    size_check check = {work->max_source_bytes, LARGEST_INPUT_BYTES, error};
    bool fits = check_text(&check, request->source_name, request->source, request->source_length);
    for (size_t i = 0; fits && i < request->header_count; i++) {
        const ocfe_header *header = &request->headers[i];
        fits = check_text(&check, header->name, header->text, header->length);
    }
    if (fits && request->prelude)
        fits = check_text(&check, request->prelude->name, request->prelude->text,
                          request->prelude->length);
    for (size_t i = 0; fits && i < request->object_count; i++)
        fits = take_room(&check, request->objects[i].bytes);
    return fits;
}

/* What a call does not use is dropped, so one request can serve a compile and then a link. */
static void fill_in_defaults(ocfe_request *request, ocfe_call call)
{
    if (call == OCFE_CALL_LINK) {
        request->source = "";
        request->source_length = 0;
        request->header_count = 0;
        request->prelude = NULL;
        request->includer = NULL;
    } else {
        request->object_count = 0;
    }
    if (!request->source_name || !*request->source_name)
        request->source_name = "<source>";
    if (!request->options)
        request->options = "";
}

ocfe_status request_to_job(const ocfe_request *given, job *work, buffer *error)
{
    ocfe_request *request = &work->request;
    const bool has_size = copy_open_struct(request, sizeof *request, given);
    fill_in_defaults(request, work->call);
    const char *fault = has_size ? find_fault(request) : "it was not made with OCFE_REQUEST_INIT";
    if (!fault && work->call == OCFE_CALL_LINK)
        fault = find_link_fault(request);
    if (fault) {
        buffer_printf(error, "the request is not valid: %s", fault);
        return OCFE_ERROR_ARGUMENT;
    }
    if (!check_sizes(work, error))
        return OCFE_ERROR_LIMIT;
    return options_parse(request->options, request->source_name, work->call,
                         request->device ? request->device : device_generic(), &work->options,
                         error);
}
