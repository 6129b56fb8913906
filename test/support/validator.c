/* Runs the SPIR-V tools on a module in memory. */
#include "support/validator.h"

#include "support/deps.h"

#include <spirv/unified1/spirv.h>

#include <err.h>
#include <spawn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    HEADER_WORDS = 5
};

static bool run_tool(char *const arguments[], const void *input, size_t bytes, int output)
{
    const int file = memfd_create("module", MFD_CLOEXEC);
    if (file < 0 || pwrite(file, input, bytes, 0) != (ssize_t)bytes)
        err(EXIT_FAILURE, "memfd");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, file, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t child = 0;
    if (posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ) != 0)
        errx(EXIT_FAILURE, "cannot run %s", arguments[0]);
    posix_spawn_file_actions_destroy(&actions);
    close(file);
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

static const uint32_t *next_instruction(const uint32_t *instruction)
{
    return instruction + (*instruction >> SpvWordCountShift);
}

static bool is_of_an_extension(const uint32_t *instruction)
{
    const uint32_t multisampled_at = 6;
    if ((uint16_t)instruction[0] == SpvOpTypeImage)
        return instruction[multisampled_at] != 0;
    return (uint16_t)instruction[0] == SpvOpCapability &&
           (instruction[1] > SpvCapabilityPipeStorage ||
            instruction[1] == SpvCapabilityInt64Atomics ||
            instruction[1] == SpvCapabilityImageMipmap);
}

/* The validator's OpenCL environments stop at SPIR-V 1.2, and know few extensions. */
static char *environment_of(const uint32_t *words, size_t count)
{
    static char *const universal[] = {"spv1.0", "spv1.1", "spv1.2", "spv1.3",
                                      "spv1.4", "spv1.5", "spv1.6"};
    const uint32_t minor = (words[1] >> 8 & 0xff) % (sizeof universal / sizeof *universal);
    for (const uint32_t *at = words + HEADER_WORDS; at < words + count && *at >> SpvWordCountShift;
         at = next_instruction(at))
        if (is_of_an_extension(at))
            return universal[minor];
    return minor <= 2 ? "opencl2.2" : universal[minor];
}

bool validator_accepts_object(const void *spirv, size_t bytes)
{
    if (!spirv || bytes < HEADER_WORDS * sizeof(uint32_t)) {
        warnx("there is no module to validate");
        return false;
    }
    char *const arguments[] = {DEPS_DIR "/tools/bin/spirv-val",
                               "--max-function-args",
                               "65535",
                               "--target-env",
                               environment_of(spirv, bytes / sizeof(uint32_t)),
                               "-",
                               NULL};
    return run_tool(arguments, spirv, bytes, STDERR_FILENO);
}

static bool is_import(const uint32_t *instruction)
{
    return (uint16_t)instruction[0] == SpvOpDecorate &&
           instruction[2] == SpvDecorationLinkageAttributes &&
           next_instruction(instruction)[-1] == SpvLinkageTypeImport;
}

bool validator_accepts(const void *spirv, size_t bytes)
{
    if (!validator_accepts_object(spirv, bytes))
        return false;
    static const char builtin_variable[] = "__spirv_BuiltIn";
    const uint32_t *words = spirv;
    const uint32_t *end = words + bytes / sizeof *words;
    for (const uint32_t *at = words + HEADER_WORDS; at < end; at = next_instruction(at)) {
        const char *name = is_import(at) ? (const char *)(at + 3) : NULL;
        if (name && strncmp(name, builtin_variable, strlen(builtin_variable)) != 0) {
            warnx("the module imports %s", name);
            return false;
        }
    }
    return true;
}

char *validator_disassemble(const void *spirv, size_t bytes)
{
    char *const arguments[] = {DEPS_DIR "/tools/bin/spirv-dis", "--raw-id", "--no-indent", "-",
                               NULL};
    FILE *output = tmpfile();
    if (!output)
        err(EXIT_FAILURE, "tmpfile");
    char *text = NULL;
    size_t capacity = 0;
    if (run_tool(arguments, spirv, bytes, fileno(output))) {
        rewind(output);
        if (getdelim(&text, &capacity, '\0', output) < 0)
            err(EXIT_FAILURE, "spirv-dis");
    }
    fclose(output);
    return text;
}
