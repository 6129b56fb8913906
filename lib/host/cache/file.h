/* Reading files that may be anything, and may be changing. */
#ifndef OCFE_CACHE_FILE_H
#define OCFE_CACHE_FILE_H

#include "support/buffer.h"

#include <sys/stat.h>

/* Gives -1 unless `path` is a regular file. Never waits, as for a pipe. */
int file_open_regular(const char *path, struct stat *facts);

/* Appends exactly `bytes`. */
bool file_read(int file, size_t bytes, buffer *content);

#endif
