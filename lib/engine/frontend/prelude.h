/* A driver's header, which every program reads first. It may hold thousands of prototypes, so it is
 * preprocessed once and kept, and a program gets only the prototypes of the functions that it
 * names. */
#ifndef OCFE_FRONTEND_PRELUDE_H
#define OCFE_FRONTEND_PRELUDE_H

#include "frontend/program.h"

/* One from the list that holds for the job, or NULL. */
prelude *prelude_find(prelude **list, const job *work, const setup *flags);
/* Frees all but the `keep` that were last used. */
void prelude_trim(prelude **list, size_t keep);

/* Making one: preprocess the header with the options that prelude_macros chooses, and tell of each
 * name that comes up. Repeat that until they stay the same, and give it the text. */
prelude *prelude_create(prelude **list, const job *work, const setup *flags);
void prelude_depends_on(prelude *self, const char *name, size_t length);
/* The option_macros that it depends on. */
buffer prelude_macros(const prelude *self, const build_options *options);
/* Unless it `is_reusable`, it serves this job alone. */
void prelude_finish(prelude *self, const build_options *options, const char *text,
                    bool is_reusable);

/* Forgets what the last program named, and guesses from its text what this one does. */
void prelude_begin_program(program *user);
/* The header as that program is to read it. */
void prelude_write(const prelude *self, buffer *text);
/* True if the guess missed a name, so that the program must be parsed again. */
bool prelude_note_name(program *user, const char *name, size_t length);

#endif
