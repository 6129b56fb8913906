/* Reading inputs and writing outputs. The path "-" is the standard stream. */
#ifndef OCFE_COMPILE_FILES_H
#define OCFE_COMPILE_FILES_H

#include "support/buffer.h"

bool is_standard_stream(const char *path);

/* Stops once it has more than `max_bytes`. Returns 0 or an errno value, and reports nothing. */
int read_file(const char *path, size_t max_bytes, buffer *content);

/* A regular file appears whole or not at all, even if the process is killed. Reports a failure. */
bool write_file(const char *path, const void *data, size_t bytes);

#endif
