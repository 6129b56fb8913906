#include "files.h"

#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 16,
    NEW_FILE_MODE = 0666,
    UNSUPPORTED = -1
};

bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

static int read_all(int file, size_t max_bytes, buffer *content)
{
    while (content->size <= max_bytes) {
        const size_t size = content->size;
        void *space = buffer_extend(content, READ_BYTES);
        if (!space)
            return ENOMEM;
        const ssize_t more = read(file, space, READ_BYTES);
        buffer_truncate(content, size + (more > 0 ? (size_t)more : 0));
        if (more <= 0)
            return more < 0 ? errno : 0;
    }
    return 0;
}

int read_file(const char *path, size_t max_bytes, buffer *content)
{
    if (is_standard_stream(path))
        return read_all(STDIN_FILENO, max_bytes, content);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    const int failure = read_all(file, max_bytes, content);
    close(file);
    return failure;
}

/* The functions below return 0 or an errno value. */

static int write_all(int file, const char *data, size_t bytes)
{
    for (size_t written = 0; written < bytes;) {
        const ssize_t more = write(file, data + written, bytes - written);
        if (more < 0)
            return errno;
        written += (size_t)more;
    }
    return 0;
}

static int write_in_place(const char *path, int flags, const void *data, size_t bytes)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC | flags, NEW_FILE_MODE);
    if (file < 0)
        return errno;
    const int failure = write_all(file, data, bytes);
    return close(file) != 0 && !failure ? errno : failure;
}

/* The file gets its name only once it is whole, so a kill leaves no part of one behind. */
static int write_unnamed(const char *directory, const char *name, const void *data, size_t bytes)
{
    const int file = open(directory, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (file < 0)
        return UNSUPPORTED;
    char handle[32];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", file);
    int failure = write_all(file, data, bytes);
    if (!failure && linkat(AT_FDCWD, handle, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0)
        failure = UNSUPPORTED;
    close(file);
    return failure;
}

static int replace(const char *path, const void *data, size_t bytes)
{
    char copy[PATH_MAX];
    if (snprintf(copy, sizeof copy, "%s", path) >= (int)sizeof copy)
        return ENAMETOOLONG;
    const char *directory = dirname(copy);
    char temporary[PATH_MAX + 64];
    snprintf(temporary, sizeof temporary, "%s/.ocfe-%ld-%llx", directory, (long)getpid(),
             (unsigned long long)(uintptr_t)data);
    int failure = write_unnamed(directory, temporary, data, bytes);
    if (failure == UNSUPPORTED)
        failure = write_in_place(temporary, O_CREAT | O_EXCL, data, bytes);
    if (!failure && rename(temporary, path) != 0)
        failure = errno;
    if (failure)
        unlink(temporary);
    return failure;
}

static bool is_standard_output(const struct stat *file)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

/* Devices and pipes are written to, not replaced, and so is what a symbolic link points at. */
static int write_to(const char *path, const void *data, size_t bytes)
{
    struct stat file;
    if (is_standard_stream(path))
        return write_all(STDOUT_FILENO, data, bytes);
    if (stat(path, &file) != 0)
        return replace(path, data, bytes);
    if (is_standard_output(&file))
        return write_all(STDOUT_FILENO, data, bytes);
    if (!S_ISREG(file.st_mode))
        return write_in_place(path, 0, data, bytes);
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? replace(resolved, data, bytes) : errno;
}

bool write_file(const char *path, const void *data, size_t bytes)
{
    const int failure = write_to(path, data, bytes);
    const bool is_limit =
        failure == ENOSPC || failure == EDQUOT || failure == EFBIG || failure == EIO;
    return !failure || report_error(is_limit ? EXIT_FAULT : EXIT_USAGE, "cannot write '%s': %s",
                                    path, strerror(failure));
}
