/* Programs that share headers do not each check the functions that they leave unused.
 *
 * A body is remembered if parsing it gave no message and changed nothing in the program's state.
 * A later program leaves it out if its text, its declaration, the options, the state, and the macro
 * and declarations of every name that it looked at are the same. If it turns out to be needed, it
 * is parsed at the end of the source, so the module is never made from anything remembered.
 * Whenever that may not give what a fresh build gives, the build fails without a word, and
 * program_has_left_out tells the caller to try again with no reuse. */
#ifndef OCFE_FRONTEND_REUSE_H
#define OCFE_FRONTEND_REUSE_H

#include "frontend/program.h"

/* Before parsing. Does nothing where the options rule reuse out. */
void reuse_start(program *self);
/* False if a body that was left out is needed, or has been overtaken by what followed it. */
bool reuse_is_sound(const program *self);
/* Remembers the program's own bodies. It is the last use of the unit. */
void reuse_finish(program *self);

#endif
