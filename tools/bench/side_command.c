/* The sides that are commands, timed from their start to their exit. They write into the current
 * folder. */
#include "side.h"
#include "util.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define OUTPUT "output.spv"

/* Frees `arguments`, which are strings, and returns the exit status. */
static int spawn_and_wait(buffer arguments)
{
    BUFFER_PUSH(&arguments, const char *, NULL);
    char **words = BUFFER_ITEMS(&arguments, char *);
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, words[0], NULL, NULL, words, environ) == 0)
        waitpid(child, &status, 0);
    buffer_free(&arguments);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* Runs `program` on `input` with `flags`, which it splits and frees. Returns the exit status. */
static int execute(const char *program, const char *input, char *flags)
{
    char **words = split(flags, " ");
    buffer arguments = {0};
    BUFFER_PUSH(&arguments, const char *, program);
    for (char **word = words; *word; word++)
        BUFFER_PUSH(&arguments, const char *, *word);
    BUFFER_PUSH(&arguments, const char *, input);
    const int status = spawn_and_wait(arguments);
    free(words);
    free(flags);
    return status;
}

static bool open_command(const side *self)
{
    return execute(self->program, "--version", text_of(" ")) == 0;
}

/* Also waits for what the command left running, so that its CPU time is counted. */
static void finish_command(const side *self, attempt *work)
{
    (void)self;
    while (wait(NULL) > 0)
        continue;
    struct stat output;
    work->output_bytes = stat(OUTPUT, &output) == 0 ? (size_t)output.st_size : 0;
    unlink(OUTPUT);
}

static int ocfe_compile_command(const side *self, const char *input, const char *flags,
                                const char *options)
{
    const char *device = strstr(flags, "--device=") ? NULL : self->device;
    return execute(self->program, input,
                   text_of("%s %s %s%s %s", flags, options, device ? "--device=" : "",
                           device ? device : "", self->cached ? "--cache-dir=cache" : ""));
}

static bool run_cli(const side *self, attempt *work)
{
    if (self->feature->step == STEP_LINK)
        return ocfe_compile_command(self, "object.spv", "-o " OUTPUT, "") == 0;
    char *flags = text_of("%s -o " OUTPUT, self->feature->flags);
    const int status = ocfe_compile_command(self, work->path, flags, work->options);
    free(flags);
    return status == (self->feature->step == STEP_FAIL ? 1 : 0);
}

static bool prepare_cli(const side *self, attempt *work)
{
    bool ready = true;
    if (self->feature->step == STEP_LINK)
        ready = ocfe_compile_command(self, work->path, "-c -o object.spv", work->options) == 0;
    else if (self->cached)
        ready = run_cli(self, work);
    finish_command(self, work);
    return ready;
}

static bool compile_to(const side *self, const attempt *work, const char *output)
{
    return execute(self->program, work->path,
                   text_of("%s %s -o %s", self->options, work->options, output)) == 0;
}

static bool run_clang(const side *self, attempt *work)
{
    return compile_to(self, work, OUTPUT);
}

static bool run_clang_and_translator(const side *self, attempt *work)
{
    return compile_to(self, work, "module.bc") &&
           execute("llvm-spirv-15", "module.bc", text_of("--spirv-mem2reg -o " OUTPUT)) == 0;
}

bool run_ocloc(const char *opencl_clang, const char *path, const char *options)
{
    static const char link[] = "libopencl-clang.so.14";
    unlink(link);
    if (symlink(opencl_clang, link) != 0)
        return false;
    /* ocloc adds the suffix of OUTPUT itself. */
    const char *const words[] = {"env",
                                 "LD_LIBRARY_PATH=.:" OCLOC_DIR "/lib",
                                 OCLOC_DIR "/usr/bin/ocloc",
                                 "compile",
                                 "-device",
                                 "skl",
                                 "-output",
                                 "output",
                                 "-output_no_suffix",
                                 "-file",
                                 path,
                                 "-options",
                                 options};
    buffer arguments = {0};
    buffer_append(&arguments, words, sizeof words);
    return spawn_and_wait(arguments) == 0;
}

static bool open_whole_ocloc(const side *self)
{
    return access(OCLOC_DIR, F_OK) == 0 && access(self->program, R_OK) == 0;
}

static bool run_whole_ocloc(const side *self, attempt *work)
{
    return run_ocloc(self->program, work->path, work->options);
}

const side_methods ocloc_methods = {open_whole_ocloc, NULL, run_whole_ocloc, finish_command};
const side_methods cli_methods = {open_command, prepare_cli, run_cli, finish_command};
const side_methods clang_methods = {open_command, NULL, run_clang, finish_command};
const side_methods clang_and_translator_methods = {open_command, NULL, run_clang_and_translator,
                                                   finish_command};
