/* A manifest has one row a line: a path under the root, a tab, and options that may say {root}. */
#include "support/corpus.h"

#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *expand(const char *text, const char *root)
{
    static const char marker[] = "{root}";
    char *expanded = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&expanded, &size);
    if (!out)
        err(EXIT_FAILURE, "open_memstream");
    for (const char *found; (found = strstr(text, marker)); text = found + strlen(marker))
        fprintf(out, "%.*s%s", (int)(found - text), text, root);
    fputs(text, out);
    fclose(out);
    return expanded;
}

corpus_row *corpus_load(const char *root, const char *package, size_t *count)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/test/corpus/%s.tsv", SOURCE_DIR, package);
    FILE *manifest = fopen(path, "re");
    if (!manifest)
        err(EXIT_FAILURE, "%s", path);

    corpus_row *rows = NULL;
    char *line = NULL;
    *count = 0;
    for (size_t capacity = 0; getline(&line, &capacity, manifest) > 0; ++*count) {
        rows = reallocarray(rows, *count + 1, sizeof *rows);
        if (!rows)
            err(EXIT_FAILURE, "reallocarray");
        line[strcspn(line, "\r\n")] = '\0';
        char *options = line;
        snprintf(path, sizeof path, "{root}/%s", strsep(&options, "\t"));
        rows[*count] = (corpus_row){expand(path, root), expand(options ? options : "", root)};
    }
    free(line);
    fclose(manifest);
    if (!rows)
        errx(EXIT_FAILURE, "the manifest of %s is empty", package);
    return rows;
}

void corpus_free(corpus_row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(rows[i].path);
        free(rows[i].options);
    }
    free(rows);
}
