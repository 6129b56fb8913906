/* What only C++ for OpenCL needs of the front end. */
#ifndef OCFE_FRONTEND_CXX_H
#define OCFE_FRONTEND_CXX_H

#include "frontend/program.h"

/* The last folder of the include path. It has the header that libc++ asks of a compiler. */
#define CXX_FOLDER "<compiler>"

/* `path` starts with CXX_FOLDER. */
clang_file cxx_find_file(const char *path);

/* Sets `missed_prelude_name` if the name needs a template that the prologue lacks. */
void cxx_note_identifier(program *self, const char *name, size_t length);
void cxx_write_templates(const program *self, buffer *prologue);

/* Refuses the variables that would need code to run before or after the kernels. */
void cxx_finish(program *self);

#endif
