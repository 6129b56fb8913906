/* How much memory a process has, and may have. */
#include "support/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* The fields of /proc/PID/statm. */
enum {
    PAGES_MAPPED,
    PAGES_RESIDENT,
    PAGES_BACKED,
    PAGES_CODE,
    PAGES_UNUSED,
    PAGES_DATA,
    FIELD_COUNT
};

memory_use system_memory_use(pid_t process)
{
    char text[128];
    (void)snprintf(text, sizeof text, "/proc/%ld/statm", (long)process);
    const int file = open(text, O_RDONLY | O_CLOEXEC);
    const ssize_t length = file < 0 ? 0 : read(file, text, sizeof text - 1);
    if (file >= 0)
        close(file);
    text[length > 0 ? length : 0] = '\0';

    uint64_t bytes[FIELD_COUNT];
    char *next = text;
    for (size_t i = 0; i < FIELD_COUNT; i++)
        bytes[i] = strtoull(next, &next, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t resident = bytes[PAGES_RESIDENT];
    return (memory_use){.mapped = bytes[PAGES_MAPPED],
                        .data = bytes[PAGES_DATA],
                        .own = resident > bytes[PAGES_BACKED] ? resident - bytes[PAGES_BACKED] : 0};
}

static uint64_t spare_under(struct rlimit limit, uint64_t used)
{
    if (limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    return limit.rlim_cur > used ? limit.rlim_cur - used : 0;
}

uint64_t system_spare_address_space(void)
{
    struct rlimit all = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit data = all;
    getrlimit(RLIMIT_AS, &all);
    getrlimit(RLIMIT_DATA, &data);
    if (all.rlim_cur == RLIM_INFINITY && data.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    const memory_use use = system_memory_use(getpid());
    const uint64_t of_all = spare_under(all, use.mapped);
    const uint64_t of_data = spare_under(data, use.data);
    return of_all < of_data ? of_all : of_data;
}
