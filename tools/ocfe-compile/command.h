/* The command line, parsed. */
#ifndef OCFE_COMPILE_COMMAND_H
#define OCFE_COMPILE_COMMAND_H

#include "support/buffer.h"

#include <ocfe/ocfe.h>

/* A device to compile for. */
typedef struct target {
    const char *name;    /* as it was given; NULL for the default */
    bool is_file;        /* from the start for --cl-device-info; else once it has been read */
    ocfe_device *device; /* once it has been read; NULL for the generic device */
} target;

/* A new value for a specialisation constant. */
typedef struct setting {
    uint32_t id;
    const char *value;
} setting;

typedef struct command {
    buffer inputs; /* const char * */
    const char *output_path;
    bool compile_only, preprocess, assembly, syntax_only;
    const char *array_name; /* of --c-array */
    buffer settings;        /* setting */
    uint32_t jobs;          /* 0 if it is not given */

    buffer compile_options; /* quoted as the library wants them */
    buffer link_options;
    bool must_link; /* an option is only for the linker */

    buffer targets;        /* target; at least one */
    buffer device_changes; /* all --ext values, joined by commas */

    const char *prelude_path;

    bool dependencies, phony_targets, dependencies_for_cmake;
    const char *dependency_path;
    const char *dependency_target;
    const char *reflect_path;

    bool help, version, print_device, list_extensions;
    bool json_diagnostics;

    ocfe_config config;
    ocfe_request request; /* the settings that all builds share */
    buffer error;         /* the first fault */
} command;

static inline target *command_targets(const command *self)
{
    return BUFFER_ITEMS(&self->targets, target);
}

static inline size_t command_target_count(const command *self)
{
    return BUFFER_COUNT(&self->targets, target);
}

/* False if `error` has something to say. */
bool command_parse(command *self, int count, char **arguments);

void print_help(void);

#endif
