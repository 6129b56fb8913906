/* Reads test cases and their headers. */
#include "support/case.h"

#include <err.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *read_text(const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    if (!file || getdelim(&text, &capacity, '\0', file) < 0)
        err(EXIT_FAILURE, "%s", path);
    fclose(file);
    return text;
}

static char *split_header(const char *source)
{
    char *header = calloc(strlen(source) + 2, 1);
    if (!header)
        err(EXIT_FAILURE, "calloc");
    for (size_t at = 0; strncmp(source + at, "//", 2) == 0;) {
        const size_t length = strcspn(source + at, "\n");
        memcpy(header + at, source + at, length);
        at += length + (source[at + length] == '\n');
    }
    return header;
}

test_case case_load(const char *path)
{
    const char *file = basename(path);
    test_case self = {strdup(path), strndup(file, strcspn(file, ".")), read_text(path), NULL};
    self.header = split_header(self.source);
    return self;
}

test_case *case_load_folder(const char *folder, size_t *count)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/*.cl*", folder);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        errx(EXIT_FAILURE, "no cases in %s", folder);
    test_case *cases = calloc(found.gl_pathc, sizeof *cases);
    if (!cases)
        err(EXIT_FAILURE, "calloc");
    for (size_t i = 0; i < found.gl_pathc; i++)
        cases[i] = case_load(found.gl_pathv[i]);
    *count = found.gl_pathc;
    globfree(&found);
    return cases;
}

const char *case_value(const test_case *self, const char *key)
{
    const size_t length = strlen(key);
    for (const char *line = self->header; *line; line += strlen(line) + 1) {
        const char *text = line + strspn(line, "/ ");
        if (strncmp(text, key, length) == 0 && text[length] == ':')
            return text + length + 1 + strspn(text + length + 1, " ");
    }
    return NULL;
}

bool case_runs_on(const test_case *self, const char *runtime)
{
    const char *named = case_value(self, "on");
    return !named || strstr(named, runtime);
}

void case_free(test_case *self)
{
    free(self->path);
    free(self->name);
    free(self->source);
    free(self->header);
}

void case_free_folder(test_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        case_free(&cases[i]);
    free(cases);
}
