/* Listing a large directory at every build would be slow, and a stopped process must not hold up
 * the others. So the count is the length of a tally file, to which each writer appends one byte for
 * each block that it is about to use. It can miss only entries that are being written during a
 * trim, and the next trim counts afresh. */
#include "cache/usage.h"

#include "support/system.h"
#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BLOCK_BYTES = 4096,
    KEY_DIGITS = 32,
    NAME_BYTES = 48
};

static const char TALLY_FILE[] = "ocfe.tally";

typedef struct listed_entry {
    char name[NAME_BYTES];
    struct timespec used;
    uint64_t blocks;
} listed_entry;

static uint64_t blocks_of(uint64_t bytes)
{
    return bytes / BLOCK_BYTES + 1;
}

/* Several writers may pass the limit before the first of them trims. */
uint64_t usage_largest_tally(uint64_t max_bytes)
{
    return 16 * blocks_of(max_bytes);
}

static bool add_to_tally(int tally, uint64_t blocks)
{
    static const char marks[BLOCK_BYTES] = {0};
    while (blocks) {
        const ssize_t added = write(tally, marks, blocks < sizeof marks ? blocks : sizeof marks);
        if (added <= 0)
            return false;
        blocks -= (uint64_t)added;
    }
    return true;
}

static bool is_entry_name(const char *name)
{
    return strspn(name, "0123456789abcdef") == KEY_DIGITS && strlen(name) < NAME_BYTES &&
           starts_with(name + KEY_DIGITS, ENTRY_SUFFIX);
}

static void list_entries(DIR *folder, buffer *entries)
{
    for (const struct dirent *file = readdir(folder); file; file = readdir(folder)) {
        struct stat facts;
        if (!is_entry_name(file->d_name) ||
            fstatat(dirfd(folder), file->d_name, &facts, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        listed_entry entry = {.used = facts.st_mtim, .blocks = blocks_of((uint64_t)facts.st_size)};
        memcpy(entry.name, file->d_name, strlen(file->d_name));
        BUFFER_PUSH(entries, listed_entry, entry);
    }
}

static int compare_newest_first(const void *first, const void *second)
{
    const struct timespec *one = &((const listed_entry *)first)->used;
    const struct timespec *other = &((const listed_entry *)second)->used;
    if (one->tv_sec != other->tv_sec)
        return one->tv_sec < other->tv_sec ? 1 : -1;
    return (one->tv_nsec < other->tv_nsec) - (one->tv_nsec > other->tv_nsec);
}

/* Returns the blocks that are left. */
static uint64_t keep_newest(DIR *folder, buffer *list, uint64_t max_blocks)
{
    listed_entry *entries = BUFFER_ITEMS(list, listed_entry);
    const size_t count = BUFFER_COUNT(list, listed_entry);
    if (count)
        qsort(entries, count, sizeof *entries, compare_newest_first);
    uint64_t kept = 0;
    size_t next = 0;
    while (next < count && kept + entries[next].blocks <= max_blocks)
        kept += entries[next++].blocks;
    while (next < count)
        unlinkat(dirfd(folder), entries[next++].name, 0);
    return kept;
}

/* UINT64_MAX if the tally is unusable. */
static uint64_t read_tally(int tally)
{
    struct stat facts;
    const bool is_usable = fstat(tally, &facts) == 0 && S_ISREG(facts.st_mode);
    return is_usable ? (uint64_t)facts.st_size : UINT64_MAX;
}

/* Frees a quarter more than it must, so that trims are rare. The tally falls last, so a trim that
 * is killed is done again. */
static bool trim(DIR *folder, int tally, uint64_t max_blocks, uint64_t new_blocks)
{
    const uint64_t before = read_tally(tally);
    buffer list = {0};
    list_entries(folder, &list);
    const uint64_t kept = keep_newest(folder, &list, (max_blocks - new_blocks) / 4 * 3);
    const bool is_counted = !list.failed;
    buffer_free(&list);
    const uint64_t after = read_tally(tally);
    const uint64_t added_by_others = after > before ? after - before : 0;
    return is_counted && ftruncate(tally, (off_t)(kept + new_blocks + added_by_others)) == 0;
}

/* An empty tally is new, though the entries may not be. One process trims at a time, and the others
 * do without rather than wait. */
static bool count_in(DIR *folder, int tally, uint64_t max_blocks, uint64_t new_blocks)
{
    const uint64_t blocks = read_tally(tally);
    if (blocks == UINT64_MAX)
        return false;
    const bool fits = blocks + new_blocks <= max_blocks;
    if (blocks > 0 && fits)
        return add_to_tally(tally, new_blocks);
    if (flock(tally, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fits && add_to_tally(tally, new_blocks);
    const bool is_trimmed = trim(folder, tally, max_blocks, new_blocks);
    flock(tally, LOCK_UN);
    return is_trimmed;
}

bool usage_make_room(const char *directory, uint64_t max_bytes, uint64_t entry_bytes)
{
    const uint64_t max_blocks = max_bytes / BLOCK_BYTES;
    const uint64_t new_blocks = blocks_of(entry_bytes);
    DIR *folder = new_blocks <= max_blocks ? opendir(directory) : NULL;
    if (!folder)
        return false;
    const int tally = system_lift_descriptor(openat(
        dirfd(folder), TALLY_FILE,
        O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, S_IRUSR | S_IWUSR));
    const bool has_room = tally >= 0 && count_in(folder, tally, max_blocks, new_blocks);
    if (tally >= 0)
        close(tally);
    closedir(folder);
    return has_room;
}
