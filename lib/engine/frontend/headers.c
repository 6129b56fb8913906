#include "frontend/headers.h"

#include "support/hash_table.h"

#include <errno.h>
#include <string.h>

typedef struct header_node {
    clang_file file;
    bool is_absolute;
    UT_hash_handle hh;
} header_node;

/* `path` without empty and "." parts, and with ".." resolved, each part after a slash. */
static buffer normalise(const char *path)
{
    buffer result = {0};
    while (*path) {
        const size_t length = strcspn(path, "/");
        const char *last = strrchr(buffer_text(&result), '/');
        if (length == 2 && starts_with(path, "..") && last && strcmp(last, "/..") != 0) {
            buffer_truncate(&result, (size_t)(last - result.data));
        } else if (length > 1 || (length == 1 && *path != '.')) {
            buffer_append_text(&result, "/");
            buffer_append(&result, path, length);
        }
        path += length + (path[length] == '/');
    }
    return result;
}

/* As in clCompileProgram, the first header of a name wins. */
static void add(program *self, const char *key, size_t length, clang_file file, bool is_absolute)
{
    header_node *node = NULL;
    HASH_FIND(hh, self->headers, key, (unsigned)length, node);
    if (node)
        return;
    node = arena_allocate(&self->memory, sizeof *node);
    node->file = file;
    node->is_absolute = is_absolute;
    /* Clang tells files apart by these numbers. The source has 0. */
    node->file.device = IN_MEMORY;
    node->file.inode = HASH_COUNT(self->headers) + 1;
    HASH_ADD_KEYPTR(hh, self->headers, key, (unsigned)length, node);
}

static void add_header(program *self, const ocfe_header *header)
{
    buffer name = normalise(header->name);
    const char *key = arena_copy(&self->memory, name.data, name.size);
    for (const char *slash = key; (slash = strchr(slash, '/')); slash++)
        add(self, key, (size_t)(slash - key), (clang_file){.kind = CLANG_FILE_DIRECTORY}, false);
    add(self, key, name.size,
        (clang_file){.kind = CLANG_FILE_TEXT, .text = header->text, .length = header->length},
        *header->name == '/');
    buffer_free(&name);
}

void headers_index(program *self)
{
    const ocfe_request *request = &self->work->request;
    if (request->prelude)
        add_header(self, &self->prelude_header);
    for (size_t i = 0; i < request->header_count; i++)
        add_header(self, &request->headers[i]);
    /* What Clang's own headers declare is always there. */
    add_header(self, &(ocfe_header){"opencl-c.h", "", 0});
    add_header(self, &(ocfe_header){"opencl-c-base.h", "", 0});
}

static const header_node *find_node(const program *self, const buffer *key)
{
    const header_node *node = NULL;
    HASH_FIND(hh, self->headers, buffer_text(key), (unsigned)key->size, node);
    return node;
}

static const clang_file ABSENT = {.kind = CLANG_FILE_ABSENT, .error = ENOENT};

static void ask_includer(program *self, const char *key)
{
    buffer answer = {0};
    const ocfe_header header = question_ask(self->work->host, key + 1, &answer);
    reply_add_answer(self->out, header.name, question_digest(&answer));
    self->out->message.failed |= answer.failed;
    clang_file file = ABSENT;
    if (header.text)
        file = (clang_file){.kind = CLANG_FILE_TEXT,
                            .text = arena_copy(&self->memory, header.text, header.length),
                            .length = header.length};
    add(self, key, strlen(key), file, false);
    buffer_free(&answer);
}

clang_file headers_find(program *self, const char *name, bool opens)
{
    buffer path = normalise(name);
    const header_node *node = find_node(self, &path);
    if (!node && self->work->host) {
        const char *key = arena_copy(&self->memory, buffer_text(&path), path.size);
        if (opens)
            ask_includer(self, key);
        else
            add(self, key, path.size, (clang_file){.kind = CLANG_FILE_DIRECTORY}, false);
        node = find_node(self, &path);
    }
    buffer_free(&path);
    return node ? node->file : ABSENT;
}

clang_file headers_find_absolute(const program *self, const char *path)
{
    buffer key = normalise(path);
    const header_node *node = find_node(self, &key);
    buffer_free(&key);
    return node && node->is_absolute ? node->file : ABSENT;
}

void headers_free(program *self)
{
    HASH_CLEAR(hh, self->headers);
}
