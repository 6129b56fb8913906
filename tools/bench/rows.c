/* Sets of rows, and those of the corpus. */
#include "rows.h"

#include "util.h"

#include <unistd.h>

size_t rows_count(const row_set *set)
{
    return BUFFER_COUNT(&set->rows, corpus_row);
}

const corpus_row *rows_at(const row_set *set, size_t index)
{
    return BUFFER_ITEMS(&set->rows, const corpus_row) + index;
}

row_set rows_from_corpus(const char *folder, const char *package, size_t limit)
{
    size_t count;
    const corpus_row *all = corpus_load(folder, package, &count);
    if (access(all->path, R_OK) != 0)
        die("%s is missing; test/install-deps unpacks the corpus", all->path);
    if (limit > count)
        limit = count;
    row_set set = {.name = text_of("%s", package)};
    for (size_t i = 0; i < limit; i++)
        BUFFER_PUSH(&set.rows, corpus_row, all[i * count / limit]);
    return set;
}
