/* Which file the loader will choose is its own business, so every file that it could choose counts:
 * those on LD_LIBRARY_PATH, where the library was when ocfe was built, and in the loader's cache.
 */
#include "api/libraries.h"

#include "cache/file.h"
#include "engine_libraries.h"

#include <ocfe/ocfe.h>

#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* As it was when ocfe was built. */
typedef struct shared_library {
    const char *soname; /* NULL for one that is linked in */
    const char *directory;
    int64_t bytes;
    int64_t modified;
} shared_library;

typedef struct library_stamp {
    digest files;
    bool has_changed;
} library_stamp;

typedef struct survey {
    const char *loader_cache; /* NULL if there is none */
    size_t loader_cache_bytes;
    library_stamp llvm, translator;
} survey;

static void stamp_file(library_stamp *stamp, const shared_library *library, const char *directory,
                       size_t length)
{
    char path[PATH_MAX];
    struct stat file;
    if (snprintf(path, sizeof path, "%.*s%s%s", (int)length, directory, length ? "/" : "",
                 library->soname) >= PATH_MAX ||
        stat(path, &file) != 0)
        return;
    const int64_t facts[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
    stamp->files = digest_extend(stamp->files, facts, sizeof facts);
    stamp->has_changed |=
        file.st_size != library->bytes || file.st_mtim.tv_sec != library->modified;
}

/* Every format of the cache holds whole paths as C strings. */
static void stamp_cached_files(const survey *self, library_stamp *stamp,
                               const shared_library *library)
{
    const char *start = self->loader_cache;
    const size_t name_bytes = strlen(library->soname) + 1;
    for (const char *name = start;
         (name = memmem(name, self->loader_cache_bytes - (size_t)(name - start), library->soname,
                        name_bytes));
         name += name_bytes) {
        const char *previous_end = memrchr(start, '\0', (size_t)(name - start));
        if (previous_end && name[-1] == '/')
            stamp_file(stamp, library, previous_end + 1, (size_t)(name - previous_end) - 1);
    }
}

static void stamp_library(const survey *self, library_stamp *stamp, const shared_library *library)
{
    if (!library->soname)
        return;
    const char *list = secure_getenv("LD_LIBRARY_PATH");
    while (list && *list) {
        const size_t length = strcspn(list, ":;");
        stamp_file(stamp, library, list, length);
        list += length + (list[length] != '\0');
    }
    stamp_file(stamp, library, library->directory, strlen(library->directory));
    if (self->loader_cache)
        stamp_cached_files(self, stamp, library);
}

static void take_survey(survey *self)
{
    struct stat facts = {0};
    const int file = file_open_regular("/etc/ld.so.cache", &facts);
    const size_t bytes = (size_t)facts.st_size;
    void *mapped = file < 0 ? MAP_FAILED : mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, file, 0);
    if (file >= 0)
        close(file);
    *self =
        (survey){.loader_cache = mapped == MAP_FAILED ? NULL : mapped, .loader_cache_bytes = bytes};
    stamp_library(self, &self->llvm, &(shared_library)LLVM_LIBRARY);
    stamp_library(self, &self->llvm, &(shared_library)CLANG_LIBRARY);
    stamp_library(self, &self->translator, &(shared_library)TRANSLATOR_LIBRARY);
    stamp_library(self, &self->translator, &(shared_library)SPIRV_TOOLS_LIBRARY);
    if (mapped != MAP_FAILED)
        munmap(mapped, bytes);
}

digest libraries_identify(void)
{
    survey found;
    take_survey(&found);
    return digest_extend(found.llvm.files, &found.translator.files, sizeof(digest));
}

enum {
    SUFFIX_BYTES = sizeof "+0123abcd"
};

static char llvm_version[sizeof OCFE_LLVM_FULL_VERSION + SUFFIX_BYTES] = OCFE_LLVM_FULL_VERSION;
static char translator_version[sizeof OCFE_TRANSLATOR_VERSION + SUFFIX_BYTES] =
    OCFE_TRANSLATOR_VERSION;

/* The libraries cannot be asked for their versions without being loaded, and the translator not
 * even then. */
static void mark_version(char *version, library_stamp stamp)
{
    if (stamp.has_changed)
        (void)snprintf(version + strcspn(version, "+"), SUFFIX_BYTES, "+%08" PRIx32,
                       (uint32_t)stamp.files.low);
}

static void mark_versions(void)
{
    survey found;
    take_survey(&found);
    mark_version(llvm_version, found.llvm);
    mark_version(translator_version, found.translator);
}

const ocfe_versions *ocfe_version(void)
{
    static const ocfe_versions versions = {OCFE_VERSION, llvm_version, translator_version};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, mark_versions);
    return &versions;
}
