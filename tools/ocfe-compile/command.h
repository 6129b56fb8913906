/* The command line, parsed. */
#ifndef OCFE_COMPILE_COMMAND_H
#define OCFE_COMPILE_COMMAND_H

#include "support/buffer.h"

#include <ocfe/ocfe.h>

typedef struct command {
    buffer inputs; /* const char * */
    const char *output_path;
    bool compile_only, preprocess, assembly, syntax_only;
    uint32_t jobs;

    buffer compile_options; /* quoted as the library wants them */
    buffer link_options;
    bool must_link; /* an option is only for the linker */

    const char *device;      /* a name or a file */
    const char *device_file; /* a file, whatever its name */
    buffer device_changes;   /* all --ext values, joined by commas */

    const char *prelude_path;

    bool dependencies, phony_targets;
    const char *dependency_path;
    const char *dependency_target;
    const char *reflect_path;

    bool help, version, print_device, list_extensions;
    bool json_diagnostics;

    ocfe_config config;
    ocfe_request request; /* the settings that all builds share */
    buffer error;         /* the first fault */
} command;

/* False if `error` has something to say. */
bool command_parse(command *self, int count, char **arguments);

void print_help(void);

#endif
