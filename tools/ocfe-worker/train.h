#ifndef OCFE_WORKER_TRAIN_H
#define OCFE_WORKER_TRAIN_H

/* Builds each file in several ways, and prints a digest of each reply, and its log. The script
 * lay-out profiles this. */
void train(char *const *paths, int count);

/* Does without the shortcuts that `names` lists, which may be NULL, to test or to time them. */
void bypass_shortcuts(const char *names);

#endif
