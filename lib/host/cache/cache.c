#include "cache/cache.h"

#include "cache/file.h"
#include "protocol/question.h"

#include <errno.h>
#include <unistd.h>

/* Times and sizes can stay the same through an edit, so only content is trusted. */
static bool is_unchanged(const found_path *found, struct stat *facts, buffer *scratch)
{
    if (found->is_directory)
        return stat(found->path, facts) == 0 && S_ISDIR(facts->st_mode);
    const int file = file_open_regular(found->path, facts);
    if (file < 0)
        return false;
    buffer_truncate(scratch, 0);
    const bool was_read =
        (uint64_t)facts->st_size == found->bytes && file_read(file, found->bytes, scratch);
    close(file);
    return was_read && digest_equal(digest_of(scratch->data, scratch->size), found->hash);
}

static bool is_absent(const char *path)
{
    struct stat facts;
    return stat(path, &facts) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

static bool is_same(file_identity first, file_identity second)
{
    return first.device == second.device && first.inode == second.inode;
}

/* A copy of the whole tree is as good, so only which paths are one file must stay the same. */
static bool has_same_aliases(const found_path *found, const file_identity *now, size_t last)
{
    for (size_t i = 0; i < last; i++) {
        if (is_same(found[i].identity, found[last].identity) != is_same(now[i], now[last]))
            return false;
    }
    return true;
}

static bool is_fresh(const ocfe_result *result, const ocfe_includer *includer)
{
    bool fresh = true;
    const given_answer *answers = BUFFER_ITEMS(&result->answers, const given_answer);
    for (size_t i = 0; fresh && i < BUFFER_COUNT(&result->answers, given_answer); i++)
        fresh = question_has_same_answer(includer, answers[i].name, answers[i].hash);
    for (size_t i = 0; fresh && i < BUFFER_COUNT(&result->absent_paths, const char *); i++)
        fresh = is_absent(BUFFER_ITEMS(&result->absent_paths, const char *)[i]);
    const found_path *found = BUFFER_ITEMS(&result->found_paths, const found_path);
    buffer scratch = {0};
    buffer identities = {0};
    for (size_t i = 0; fresh && i < BUFFER_COUNT(&result->found_paths, found_path); i++) {
        struct stat facts = {0};
        fresh = is_unchanged(&found[i], &facts, &scratch);
        BUFFER_PUSH(&identities, file_identity, {facts.st_dev, facts.st_ino});
        fresh = fresh && !identities.failed &&
                has_same_aliases(found, BUFFER_ITEMS(&identities, const file_identity), i);
    }
    buffer_free(&identities);
    buffer_free(&scratch);
    return fresh;
}

static ocfe_result *keep_if_fresh(ocfe_result *result, const ocfe_includer *includer)
{
    if (!result || is_fresh(result, includer))
        return result;
    ocfe_result_free(result);
    return NULL;
}

bool cache_is_on(const cache *self)
{
    return self->memory.max_bytes || self->disk.directory;
}

ocfe_result *cache_find(cache *self, digest key, const ocfe_includer *includer)
{
    ocfe_result *result = keep_if_fresh(memory_cache_find(&self->memory, key), includer);
    if (result || !self->disk.directory)
        return result;
    result = keep_if_fresh(disk_cache_find(&self->disk, key), includer);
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
