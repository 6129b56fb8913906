/* Small services for the benchmark. */
#include "util.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static char *scratch;
static pid_t scratch_owner;

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("ocfe-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

char *text_of(const char *format, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (text.failed)
        die("out of memory");
    return text.data;
}

char *read_text(const char *path)
{
    char *text = NULL;
    size_t capacity = 0;
    FILE *file = fopen(path, "re");
    if (!file || getdelim(&text, &capacity, '\0', file) < 0)
        die("cannot read %s", path);
    fclose(file);
    return text;
}

char **split(char *text, const char *separators)
{
    buffer words = {0};
    for (char *word; (word = strsep(&text, separators));)
        if (*word)
            BUFFER_PUSH(&words, char *, word);
    BUFFER_PUSH(&words, char *, NULL);
    if (words.failed)
        die("out of memory");
    return BUFFER_ITEMS(&words, char *);
}

bool listed(const char *list, const char *name)
{
    if (!list)
        return true;
    char *haystack = text_of(",%s,", list);
    char *needle = text_of(",%s,", name);
    const bool found = strstr(haystack, needle) != NULL;
    free(haystack);
    free(needle);
    return found;
}

void *allocate_shared(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        die("out of memory");
    return memory;
}

double seconds_on(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    /* A peer that calls exit() runs this too, in its own process. */
    if (getpid() == scratch_owner)
        nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void)
{
    if (!scratch) {
        scratch = text_of("%s/ocfe-bench.XXXXXX", P_tmpdir);
        if (!mkdtemp(scratch))
            die("cannot create %s", scratch);
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    return scratch;
}
