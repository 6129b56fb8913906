/* Joins a module with the library's objects for what it imports, and keeps those for later jobs. */
#include "jobs/stages.h"

#include "builtin_library/library.h"
#include "cxx/translator.h"
#include "device/device.h"
#include "link/link.h"
#include "protocol/digest.h"
#include "support/hash_table.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEPT_OBJECTS = 4096
};

struct library_object {
    digest key; /* of the target and the symbol */
    buffer spirv;
    buffer imports;
    uint64_t last_link; /* the one that it last took part in */
    UT_hash_handle hh;
};

typedef struct joining {
    engine *owner;
    library_target target;
    digest target_digest;
    buffer inputs; /* link_input */
    buffer errors;
} joining;

static void free_object(library_object *object)
{
    buffer_free(&object->spirv);
    buffer_free(&object->imports);
    free(object);
}

void library_forget(engine *self)
{
    library_object *object = self->library;
    HASH_CLEAR(hh, self->library);
    while (object) {
        library_object *next = object->hh.next;
        free_object(object);
        object = next;
    }
}

static ocfe_status compile_source(joining *self, const buffer *source, library_object *object)
{
    job work = {.call = OCFE_CALL_COMPILE,
                .request = OCFE_REQUEST_INIT,
                .options = {.language = 300, .no_warnings = true},
                .max_source_bytes = SIZE_MAX / 2};
    work.request.source = buffer_text(source);
    work.request.source_length = source->size;
    work.request.source_name = "<library>";
    work.request.device = self->target.device;
    work.request.headers = library_headers;
    work.request.header_count = library_header_count;
    work.request.no_filesystem = true;
    work.request.max_spirv_version = self->target.max_spirv_version;

    reply out = {0};
    reply_begin(&out, false);
    program *unit = NULL;
    ocfe_status status = program_parse(self->owner->front, &work, false, &out, &unit);
    if (status == OCFE_OK)
        status = unit_translate(unit, &work, &out, &object->spirv, &object->imports);
    program_free(unit);
    buffer_append(&self->errors, out.log.data, out.log.size);
    reply_free(&out);
    return status;
}

static bool make_object(joining *self, const char *symbol, library_object *object)
{
    buffer source = {0};
    const bool made = library_write_primitive(symbol, &self->target, &object->spirv) ||
                      (library_write_source(symbol, &self->target, &source) &&
                       compile_source(self, &source, object) == OCFE_OK);
    buffer_free(&source);
    return made && !object->spirv.failed && !object->imports.failed;
}

static library_object *find_object(joining *self, const char *symbol)
{
    const digest key = digest_extend(self->target_digest, symbol, strlen(symbol));
    library_object *object = NULL;
    HASH_FIND(hh, self->owner->library, &key, sizeof key, object);
    if (object || !(object = calloc(1, sizeof *object)))
        return object;
    if (!make_object(self, symbol, object)) {
        buffer_printf(&self->errors, "the built-in '%s' could not be compiled", symbol);
        free_object(object);
        return NULL;
    }
    object->key = key;
    HASH_ADD(hh, self->owner->library, key, sizeof key, object);
    return object;
}

static bool gather(joining *self, const buffer *imports)
{
    for (size_t at = 0; at < imports->size; at += strlen(imports->data + at) + 1) {
        library_object *object = find_object(self, imports->data + at);
        if (!object)
            return false;
        if (object->last_link == self->owner->library_links)
            continue;
        object->last_link = self->owner->library_links;
        BUFFER_PUSH(&self->inputs, link_input,
                    {{object->spirv.data, object->spirv.size, "ocfe's library"},
                     true,
                     translator_guesses_pointees()});
        if (!gather(self, &object->imports))
            return false;
    }
    return true;
}

static joining begin_joining(engine *self, const job *work)
{
    const library_target target = {.device = work->request.device,
                                   .max_spirv_version = work->request.max_spirv_version,
                                   .finite_math = work->options.finite_math_only};
    const char *text = device_text(target.device);
    const uint32_t flags[] = {target.max_spirv_version, target.finite_math};
    const digest all = digest_extend(digest_of(text, strlen(text)), flags, sizeof flags);
    if (HASH_COUNT(self->library) > MOST_KEPT_OBJECTS)
        library_forget(self);
    self->library_links++;
    return (joining){self, target, all, {0}, {0}};
}

ocfe_status library_link(engine *self, const job *work, const buffer *imports, reply *out,
                         buffer *spirv)
{
    joining join = begin_joining(self, work);
    BUFFER_PUSH(&join.inputs, link_input,
                {{spirv->data, spirv->size, work->request.source_name},
                 false,
                 translator_guesses_pointees()});
    buffer joined = {0};
    ocfe_status status = OCFE_ERROR_INTERNAL;
    if (gather(&join, imports) && !join.inputs.failed)
        status = link_modules(BUFFER_ITEMS(&join.inputs, link_input),
                              BUFFER_COUNT(&join.inputs, link_input), job_allows_imports(work),
                              work->request.device, &joined, &join.errors);
    if (status != OCFE_OK)
        reply_report(out, OCFE_SEVERITY_ERROR, "%s", buffer_text(&join.errors));
    buffer_free(spirv);
    *spirv = joined;
    buffer_free(&join.inputs);
    buffer_free(&join.errors);
    return status;
}
