/* The files that Clang may see: the source, the request's headers and, if allowed, the disk. */
#ifndef OCFE_FRONTEND_FILES_H
#define OCFE_FRONTEND_FILES_H

#include "frontend/program.h"

/* The folder, first on the include path, that holds the request's headers. */
#define HEADER_FOLDER "<headers>"

clang_file files_find(void *context, const char *path, bool opens);
/* The source as Clang is to read it; absent, after an error, if it cannot be. */
clang_file files_source(program *self);
/* The name under which the user knows the file that Clang calls `path`. */
const char *files_shown_name(const char *path);
void files_free(program *self);

#endif
