/* An entry is written under a temporary name and renamed, so readers need no lock. It is not
 * synced: after a power cut its checksum tells. */
#include "cache/disk.h"

#include "cache/file.h"
#include "cache/usage.h"
#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum {
    TOUCH_AFTER_SECONDS = 60 /* eviction goes by time, but most hits need not write */
};

static digest key_on_disk(const disk_cache *self, digest key)
{
    return digest_extend(self->engine, &key, sizeof key);
}

static buffer entry_path(const disk_cache *self, digest key, const char *suffix)
{
    buffer path = {0};
    buffer_printf(&path, "%s/%016" PRIx64 "%016" PRIx64 ENTRY_SUFFIX "%s", self->directory,
                  key.high, key.low, suffix);
    return path;
}

ocfe_result *disk_entry_decode(buffer *entry, digest key)
{
    ocfe_result *result = NULL;
    digest checksum;
    if (entry->size >= sizeof checksum) {
        memcpy(&checksum, entry->data + entry->size - sizeof checksum, sizeof checksum);
        buffer_truncate(entry, entry->size - sizeof checksum);
        if (digest_equal(checksum, digest_extend(key, entry->data, entry->size)))
            result_decode(entry, &result);
    }
    buffer_free(entry);
    return result;
}

/* An entry is code that a driver will run, so one that another user could have written is not. */
static bool is_private(const struct stat *facts)
{
    return facts->st_uid == geteuid() && !(facts->st_mode & (S_IWGRP | S_IWOTH));
}

static bool read_entry(const disk_cache *self, const char *path, buffer *entry)
{
    struct stat facts;
    const int file = file_open_regular(path, &facts);
    if (file < 0)
        return false;
    const bool was_read = is_private(&facts) && (uint64_t)facts.st_size <= self->max_bytes &&
                          file_read(file, (size_t)facts.st_size, entry);
    if (was_read && facts.st_mtime < time(NULL) - TOUCH_AFTER_SECONDS)
        futimens(file, NULL);
    close(file);
    return was_read;
}

ocfe_result *disk_cache_find(const disk_cache *self, digest key)
{
    key = key_on_disk(self, key);
    buffer path = entry_path(self, key, "");
    buffer entry = {0};
    ocfe_result *result = NULL;
    if (!path.failed && read_entry(self, path.data, &entry))
        result = disk_entry_decode(&entry, key);
    buffer_free(&entry);
    buffer_free(&path);
    return result;
}

static void make_directories(const char *directory)
{
    if (mkdir(directory, S_IRWXU) == 0 || errno != ENOENT)
        return;
    char *path = strdup(directory);
    for (char *slash = path; slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    free(path);
    mkdir(directory, S_IRWXU);
}

static void write_entry(char *temporary, const char *path, digest key, const buffer *message)
{
    const int file = system_lift_descriptor(mkostemp(temporary, O_CLOEXEC));
    if (file < 0)
        return;
    digest checksum = digest_extend(key, message->data, message->size);
    const struct iovec parts[] = {{message->data, message->size}, {&checksum, sizeof checksum}};
    const bool is_whole =
        writev(file, parts, COUNT_OF(parts)) == (ssize_t)(message->size + sizeof checksum);
    if (close(file) != 0 || !is_whole || rename(temporary, path) != 0)
        unlink(temporary);
}

/* Writing past this limit would raise SIGXFSZ in the host. */
static bool may_write(uint64_t bytes)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur;
}

void disk_cache_store(const disk_cache *self, digest key, const ocfe_result *result)
{
    const size_t bytes = result->message.size + sizeof(digest);
    if (!may_write(bytes) || !may_write(usage_largest_tally(self->max_bytes)))
        return;
    make_directories(self->directory);
    if (!usage_make_room(self->directory, self->max_bytes, bytes))
        return;
    key = key_on_disk(self, key);
    buffer path = entry_path(self, key, "");
    buffer temporary = entry_path(self, key, "XXXXXX");
    if (!path.failed && !temporary.failed)
        write_entry(temporary.data, path.data, key, &result->message);
    buffer_free(&temporary);
    buffer_free(&path);
}
