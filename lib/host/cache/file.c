#include "cache/file.h"

#include <fcntl.h>
#include <unistd.h>

int file_open_regular(const char *path, struct stat *facts)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0 || (fstat(file, facts) == 0 && S_ISREG(facts->st_mode)))
        return file;
    close(file);
    return -1;
}

bool file_read(int file, size_t bytes, buffer *content)
{
    void *space = buffer_extend(content, bytes);
    return space && read(file, space, bytes) == (ssize_t)bytes;
}
