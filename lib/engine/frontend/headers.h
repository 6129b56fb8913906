/* The request's headers and those of its includer, as a tree of files and folders. */
#ifndef OCFE_FRONTEND_HEADERS_H
#define OCFE_FRONTEND_HEADERS_H

#include "frontend/program.h"

/* No disk has this device number. */
#define IN_MEMORY UINT64_MAX

void headers_index(program *self);
/* The header called `name`, or a folder that the name of one goes through. The host's includer
 * is asked about what Clang `opens`, and is taken to have every folder. */
clang_file headers_find(program *self, const char *name, bool opens);
/* The same, but only a header whose own name is absolute. */
clang_file headers_find_absolute(const program *self, const char *path);
void headers_free(program *self);

#endif
