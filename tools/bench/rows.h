/* The compilations that are timed: the corpus, and programs made for the purpose. */
#ifndef OCFE_BENCH_ROWS_H
#define OCFE_BENCH_ROWS_H

#include "support/buffer.h"
#include "support/corpus.h"

/* Sets last until the benchmark ends. */
typedef struct row_set {
    const char *name;
    buffer rows;
} row_set;

size_t rows_count(const row_set *set);
const corpus_row *rows_at(const row_set *set, size_t index);

/* At most `limit` rows of a corpus package, evenly spaced. */
row_set rows_from_corpus(const char *folder, const char *package, size_t limit);

typedef enum shape {
    SHAPE_SMALL, /* about a vector add */
    SHAPE_MASKS,
    SHAPE_COMPLEX,
    SHAPE_KERNELS, /* this and the rest grow with `size` */
    SHAPE_STATEMENTS,
    SHAPE_INCLUDES,
    SHAPE_TABLE,
    SHAPE_CXX_SMALL,
    SHAPE_CXX_TEMPLATES
} shape;

/* `count` programs. No two programs of one run have the same text. */
row_set rows_generate(shape kind, unsigned size, size_t count);

#endif
