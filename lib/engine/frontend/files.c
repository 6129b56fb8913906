#include "frontend/files.h"

#include "frontend/cxx.h"
#include "frontend/headers.h"
#include "frontend/messages.h"
#include "support/hash_table.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Clang asks about some paths twice, and must get one answer. */
typedef struct known_path {
    clang_file file;
    buffer contents;
    UT_hash_handle hh;
} known_path;

static clang_file absent(int error)
{
    return (clang_file){.kind = CLANG_FILE_ABSENT, .error = error};
}

static const char *wide_encoding(const char *text, size_t length)
{
    if (length < 4)
        return NULL;
    if (memcmp(text, "\xff\xfe\0\0", 4) == 0 || memcmp(text, "\0\0\xfe\xff", 4) == 0)
        return "UTF-32";
    const bool has_mark = memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0;
    const bool alternates = !text[0] == !text[2] && !text[1] == !text[3] && !text[0] != !text[1];
    return has_mark || alternates ? "UTF-16" : NULL;
}

static bool fits(program *self, const char *path, uint64_t bytes)
{
    if (bytes <= self->work->max_source_bytes)
        return true;
    self->over_limit = true;
    message_error(self, 0, "'%s' is larger than the source size limit of %zu bytes",
                  files_shown_name(path), self->work->max_source_bytes);
    return false;
}

/* Clang copes with a byte-order mark, any line ending and any bytes in comments. */
static clang_file as_text(program *self, const char *path, clang_file file)
{
    if (!fits(self, path, file.length))
        return absent(EFBIG);
    const char *encoding = wide_encoding(file.text, file.length);
    if (encoding) {
        message_error(self, 0, "'%s' is encoded as %s; save it as UTF-8", files_shown_name(path),
                      encoding);
        return absent(EILSEQ);
    }
    /* Many applications count the terminator in the length that they pass. */
    while (file.length && file.text[file.length - 1] == '\0')
        file.length--;
    file.kind = CLANG_FILE_TEXT;
    return file;
}

clang_file files_source(program *self)
{
    const ocfe_request *request = &self->work->request;
    return as_text(self, request->source_name,
                   (clang_file){.text = request->source,
                                .length = request->source_length,
                                .device = IN_MEMORY});
}

/* Clang looks beside the source before it looks on the include path, but a header of the request
 * comes first. */
static bool hidden_by_header(program *self, const char *path, bool opens)
{
    const char *source = self->work->request.source_name;
    const char *slash = strrchr(source, '/');
    const size_t length = slash ? (size_t)(slash + 1 - source) : strlen("./");
    return (self->work->request.header_count || self->work->host) &&
           strncmp(path, slash ? source : "./", length) == 0 &&
           headers_find(self, path + length, opens).kind == CLANG_FILE_TEXT;
}

static int read_whole(const char *path, size_t size, buffer *contents)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno;
    int error = buffer_extend(contents, size) ? 0 : ENOMEM;
    for (size_t done = 0; !error && done < contents->size;) {
        const ssize_t count = read(descriptor, contents->data + done, contents->size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0)
            buffer_truncate(contents, done);
        else if (errno != EINTR)
            error = errno;
    }
    close(descriptor);
    return error;
}

static clang_file read_from_disk(program *self, const char *path, const char *full_path,
                                 buffer *contents)
{
    struct stat status;
    if (stat(full_path, &status) != 0) {
        const int error = errno;
        reply_add_absent_path(self->out, path);
        return absent(error);
    }
    clang_file file = {
        .device = status.st_dev, .inode = status.st_ino, .modified = status.st_mtime};
    const file_identity identity = {status.st_dev, status.st_ino};
    if (S_ISDIR(status.st_mode)) {
        reply_add_directory(self->out, path, identity);
        file.kind = CLANG_FILE_DIRECTORY;
        return file;
    }
    /* A device or a pipe could block, or never end. */
    int error = EINVAL;
    if (S_ISREG(status.st_mode))
        error = fits(self, path, (uint64_t)status.st_size)
                    ? read_whole(full_path, (size_t)status.st_size, contents)
                    : EFBIG;
    else
        message_error(self, 0, "'%s' is not a regular file", path);
    if (error) {
        reply_set_volatile(self->out);
        return absent(error);
    }
    file.text = buffer_text(contents);
    file.length = contents->size;
    reply_add_file(self->out, path, identity, file.text, file.length);
    return as_text(self, path, file);
}

static clang_file look_up(program *self, const char *path, bool opens, buffer *contents)
{
    const job *work = self->work;
    if (strcmp(path, work->request.source_name) == 0)
        return files_source(self);
    if (starts_with(path, CXX_FOLDER))
        return cxx_find_file(path);
    const bool is_in_folder = starts_with(path, HEADER_FOLDER);
    if (is_in_folder || *path == '/') {
        const clang_file header = is_in_folder
                                      ? headers_find(self, path + strlen(HEADER_FOLDER), opens)
                                      : headers_find_absolute(self, path);
        if (header.kind == CLANG_FILE_TEXT)
            return as_text(self, path, header);
        if (is_in_folder)
            return header;
    }
    if (work->request.no_filesystem || hidden_by_header(self, path, opens))
        return absent(ENOENT);

    buffer full_path = {0};
    if (*path != '/' && work->directory)
        buffer_printf(&full_path, "%s/", work->directory);
    buffer_append_text(&full_path, path);
    const clang_file file = read_from_disk(self, path, buffer_text(&full_path), contents);
    buffer_free(&full_path);
    return file;
}

clang_file files_find(void *context, const char *path, bool opens)
{
    program *self = context;
    const size_t length = strlen(path);
    self->prelude_reads_files |= self->is_in_prelude;
    known_path *known = NULL;
    HASH_FIND(hh, self->paths, path, (unsigned)length, known);
    if (!known) {
        known = arena_allocate(&self->memory, sizeof *known);
        const char *key = arena_copy(&self->memory, path, length);
        HASH_ADD_KEYPTR(hh, self->paths, key, (unsigned)length, known);
        known->file = look_up(self, path, opens, &known->contents);
    }
    return known->file;
}

const char *files_shown_name(const char *path)
{
    return path && starts_with(path, HEADER_FOLDER "/") ? path + strlen(HEADER_FOLDER "/") : path;
}

void files_free(program *self)
{
    for (known_path *known = self->paths; known; known = known->hh.next)
        buffer_free(&known->contents);
    HASH_CLEAR(hh, self->paths);
}
