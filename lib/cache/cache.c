#include "cache/cache.h"

#include "cache/file.h"

#include <errno.h>
#include <unistd.h>

/* Times and sizes can stay the same through an edit, so only content is trusted. */
static bool is_unchanged(const char *path, const file_content *expected, buffer *scratch)
{
    struct stat facts;
    const int file = file_open_regular(path, &facts);
    if (file < 0)
        return false;
    buffer_truncate(scratch, 0);
    const bool was_read =
        (uint64_t)facts.st_size == expected->bytes && file_read(file, expected->bytes, scratch);
    close(file);
    return was_read && digest_equal(digest_of(scratch->data, scratch->size), expected->hash);
}

static bool is_absent(const char *path)
{
    struct stat facts;
    return stat(path, &facts) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

static bool is_directory(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static bool holds_for_all(bool (*test)(const char *path), const buffer *paths)
{
    for (size_t i = 0; i < BUFFER_COUNT(paths, const char *); i++) {
        if (!test(BUFFER_ITEMS(paths, const char *)[i]))
            return false;
    }
    return true;
}

static bool is_fresh(const ocfe_result *result)
{
    bool fresh = holds_for_all(is_absent, &result->absent_paths) &&
                 holds_for_all(is_directory, &result->directories);
    buffer scratch = {0};
    for (size_t i = 0; fresh && i < BUFFER_COUNT(&result->files, const char *); i++)
        fresh = is_unchanged(BUFFER_ITEMS(&result->files, const char *)[i],
                             &BUFFER_ITEMS(&result->contents, file_content)[i], &scratch);
    buffer_free(&scratch);
    return fresh;
}

static ocfe_result *keep_if_fresh(ocfe_result *result)
{
    if (!result || is_fresh(result))
        return result;
    ocfe_result_free(result);
    return NULL;
}

bool cache_is_on(const cache *self)
{
    return self->memory.max_bytes || self->disk.directory;
}

ocfe_result *cache_find(cache *self, digest key)
{
    ocfe_result *result = keep_if_fresh(memory_cache_find(&self->memory, key));
    if (result || !self->disk.directory)
        return result;
    result = keep_if_fresh(disk_cache_find(&self->disk, key));
    if (result)
        memory_cache_store(&self->memory, key, result);
    return result;
}

/* A failure may stem from what no result records, such as a file that could not be read. */
void cache_store(cache *self, digest key, ocfe_result *result)
{
    if (result->status != OCFE_OK || result->is_volatile)
        return;
    memory_cache_store(&self->memory, key, result);
    if (self->disk.directory)
        disk_cache_store(&self->disk, key, result);
}

void cache_free(cache *self)
{
    memory_cache_free(&self->memory);
}
