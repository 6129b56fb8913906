/* ocfe-compile, the command line of libocfe. It uses only the public API. */
#include "command.h"
#include "device.h"
#include "files.h"
#include "report.h"
#include "run.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_version(void)
{
    const ocfe_versions *versions = ocfe_version();
    printf("ocfe-compile %s (LLVM %s, SPIRV-LLVM-Translator %s)\n", versions->ocfe, versions->llvm,
           versions->translator);
}

static void print_about_device(command *given)
{
    if (!devices_read(given))
        return;
    const ocfe_device *device = given->request.device;
    if (given->print_device)
        fputs(ocfe_device_text(device), stdout);
    if (given->list_extensions)
        device_list_extensions(device);
}

static bool read_prelude(command *given)
{
    static buffer text;
    static ocfe_header prelude;
    if (!given->prelude_path)
        return true;
    const int failure = read_file(given->prelude_path, given->config.max_source_bytes, &text);
    if (failure)
        return report_error(EXIT_USAGE, "cannot read '%s': %s", given->prelude_path,
                            strerror(failure));
    prelude = (ocfe_header){given->prelude_path, buffer_text(&text), text.size};
    given->request.prelude = &prelude;
    return true;
}

static void compile(command *given)
{
    static plan work; /* threads may outlive this call */
    const ocfe_config *config = &given->config;
    if (!plan_make(&work, given))
        return;
    if (config->in_process && (config->timeout_ms || config->max_memory_bytes))
        report_warning("'--timeout' and '--max-memory' have no effect with '--in-process'");
    ocfe_compiler *compiler = NULL;
    if (ocfe_compiler_create(config, &compiler) != OCFE_OK) {
        report_error(EXIT_FAULT, "out of memory");
        return;
    }
    /* The worker loads while the device and the inputs are read. A cache may make it needless. */
    if (!config->cache_directory || !*config->cache_directory)
        ocfe_compiler_warm_up(compiler);
    if (devices_read(given) && read_prelude(given))
        run_plan(&work, compiler);
}

static void obey(command *given)
{
    if (given->help)
        print_help();
    else if (given->version)
        print_version();
    else if (given->print_device || given->list_extensions)
        print_about_device(given);
    else
        compile(given);
}

int main(int count, char **arguments)
{
    signal(SIGXFSZ, SIG_IGN);
    command given;
    const bool is_valid = command_parse(&given, count, arguments);
    report_begin(given.json_diagnostics, given.request.colour);
    if (is_valid)
        obey(&given);
    else
        report_error(EXIT_USAGE, "%s", buffer_text(&given.error));
    if (fflush(stdout) != 0)
        report_error(EXIT_FAULT, "cannot write to standard output: %s", strerror(errno));
    /* Workers end by themselves when this process does; exit() would wait for them. */
    _exit((int)report_end());
}
