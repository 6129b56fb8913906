/* Reads the manifests in test/corpus, which list real compilations. */
#ifndef OCFE_TEST_CORPUS_H
#define OCFE_TEST_CORPUS_H

#include <stddef.h>

typedef struct corpus_row {
    char *path;
    char *options; /* separated by blanks; they are not shell words */
} corpus_row;

/* The rows of `package`, such as "piglit", for the corpus that is unpacked in `root`. Ends the
 * program if there are none. */
corpus_row *corpus_load(const char *root, const char *package, size_t *count);
void corpus_free(corpus_row *rows, size_t count);

#endif
