/* A debugger lists source from files, and an application's source is in memory. So a build with -g
 * leaves its texts in a folder that only the user can enter, and its debug information names those.
 * The folder's name follows from the texts, so a cached module still finds them. If they cannot be
 * written, the build stands.
 *
 * Below the checked top folder, everything goes by descriptors and follows no link. */
#include "listings.h"

#include "layer.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#define SOURCE_FILE "source.cl"
#define HEADERS_FOLDER "headers"

enum {
    MOST_PROGRAMS = 1024,
    MOST_BYTES = 64 << 20
};

static int open_folder(int parent, const char *name)
{
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static int make_folder(int parent, const char *name)
{
    (void)mkdirat(parent, name, S_IRWXU);
    return open_folder(parent, name);
}

/* The path goes into a quoted option. */
static bool is_usable(const char *path)
{
    return path && *path == '/' && !strpbrk(path, "\"\\");
}

/* Another user may have taken the name first. */
static int open_top(char path[PATH_MAX])
{
    const char *parent = secure_getenv("XDG_RUNTIME_DIR");
    if (!is_usable(parent) || access(parent, W_OK) != 0)
        parent = secure_getenv("TMPDIR");
    const int length = snprintf(path, PATH_MAX, "%s/ocfe-sources-%u",
                                is_usable(parent) ? parent : "/tmp", geteuid());
    const int top = length < PATH_MAX ? make_folder(AT_FDCWD, path) : -1;
    struct stat status;
    if (top < 0 || (fstat(top, &status) == 0 && status.st_uid == geteuid() &&
                    !(status.st_mode & (S_IRWXG | S_IRWXO))))
        return top;
    close(top);
    return -1;
}

typedef struct contents {
    uint64_t hash;
    size_t bytes;
} contents;

static void add_text(contents *self, const char *text)
{
    const size_t bytes = strlen(text) + 1;
    self->hash = XXH3_64bits_withSeed(text, bytes, self->hash);
    self->bytes += bytes;
}

static void name_folder(const ocfe_request *request, char name[LISTING_NAME_BYTES])
{
    contents all = {0};
    add_text(&all, request->source);
    for (size_t i = 0; i < request->header_count; i++) {
        add_text(&all, request->headers[i].name);
        add_text(&all, request->headers[i].text);
    }
    (void)snprintf(name, LISTING_NAME_BYTES, "%016" PRIx64 "-%zu", all.hash, all.bytes);
}

static void write_file(int folder, const char *name, const char *text)
{
    const int descriptor =
        openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (file) {
        const bool is_written = fputs(text, file) >= 0;
        if (fclose(file) != 0 || !is_written)
            (void)unlinkat(folder, name, 0);
    } else if (descriptor >= 0) {
        close(descriptor);
    }
}

/* The name is the application's text. One that leads upwards gets no file. */
static void write_header(int program, const ocfe_header *header)
{
    char *name = strdup(header->name);
    int folder = make_folder(program, HEADERS_FOLDER);
    for (char *rest = name, *part; folder >= 0 && (part = strsep(&rest, "/"));) {
        if (strcmp(part, "..") == 0)
            break;
        if (!rest) {
            write_file(folder, part, header->text);
        } else if (*part) {
            const int inner = make_folder(folder, part);
            close(folder);
            folder = inner;
        }
    }
    if (folder >= 0)
        close(folder);
    free(name);
}

static int is_child(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static void remove_tree(int parent, const char *name)
{
    const int folder = open_folder(parent, name);
    struct dirent **children = NULL;
    for (int i = folder < 0 ? 0 : scandirat(folder, ".", &children, is_child, NULL); i-- > 0;) {
        remove_tree(folder, children[i]->d_name);
        free(children[i]);
    }
    free(children);
    if (folder >= 0)
        close(folder);
    (void)unlinkat(parent, name, folder < 0 ? 0 : AT_REMOVEDIR);
}

typedef struct kept_program {
    struct timespec used;
    struct dirent *entry;
} kept_program;

static int compare_newest_first(const void *left, const void *right)
{
    const struct timespec a = ((const kept_program *)left)->used;
    const struct timespec b = ((const kept_program *)right)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec)
                                : (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

/* A folder's name ends in its size. */
static void remove_oldest(int top, const char *spared)
{
    struct dirent **entries = NULL;
    const int count = scandirat(top, ".", &entries, is_child, NULL);
    kept_program *programs = count > 0 ? calloc((size_t)count, sizeof *programs) : NULL;
    for (int i = 0; programs && i < count; i++) {
        struct stat status = {0};
        (void)fstatat(top, entries[i]->d_name, &status, AT_SYMLINK_NOFOLLOW);
        programs[i] = (kept_program){status.st_mtim, entries[i]};
    }
    if (programs)
        qsort(programs, (size_t)count, sizeof *programs, compare_newest_first);
    uint64_t bytes = 0;
    for (int i = 0; programs && i < count; i++) {
        const char *name = programs[i].entry->d_name;
        const char *size = strrchr(name, '-');
        bytes += size ? strtoul(size + 1, NULL, 10) : 0;
        if ((i >= MOST_PROGRAMS || bytes > MOST_BYTES) && strcmp(name, spared) != 0)
            remove_tree(top, name);
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    free(programs);
}

listing listing_begin(const ocfe_request *request, char **options)
{
    listing self = {.top = -1};
    char path[PATH_MAX];
    if (!request->source || !*options || !options_have(*options, "-g") ||
        (self.top = open_top(path)) < 0)
        return self;
    name_folder(request, self.name);
    char *mapped = NULL;
    if (asprintf(&mapped,
                 "%s \"-fdebug-prefix-map=<source>=%s/%s/" SOURCE_FILE "\" "
                 "\"-fdebug-prefix-map=<headers>=%s/%s/" HEADERS_FOLDER "\"",
                 *options, path, self.name, path, self.name) >= 0) {
        free(*options);
        *options = mapped;
    }
    return self;
}

/* Files that are there already stay, so this also mends a folder that was partly cleaned away. */
void listing_end(const listing *self, const ocfe_request *request, bool is_built)
{
    const int folder = self->top >= 0 && is_built ? make_folder(self->top, self->name) : -1;
    if (folder >= 0) {
        write_file(folder, SOURCE_FILE, request->source);
        for (size_t i = 0; i < request->header_count; i++)
            write_header(folder, &request->headers[i]);
        (void)futimens(folder, NULL);
        close(folder);
        remove_oldest(self->top, self->name);
    }
    if (self->top >= 0)
        close(self->top);
}
