/* opencl-clang's two option strings, sorted into a device's description and ocfe's options. */
#ifndef OCFE_OPENCL_CLANG_OPTIONS_H
#define OCFE_OPENCL_CLANG_OPTIONS_H

#include "devices.h"

typedef enum option_origin {
    FROM_APPLICATION,
    FROM_DRIVER
} option_origin;

/* Spans point into the strings that were read. */
typedef struct settings {
    ocfe_header *headers; /* those of the call, until one turns out to be the prelude */
    size_t header_count;
    ocfe_header prelude; /* no text if there is none */
    target target;
    text options;     /* for ocfe */
    text refused;     /* the options that are unknown, or that lack their value or have a bad one */
    text source_name; /* empty: ocfe's default */
    span bitcode;     /* an option that asks for LLVM's IR */
    bool emits_spirv;
} settings;

/* `self` starts zeroed but for its headers, and `options` may be NULL. */
void settings_read(settings *self, const char *options, option_origin origin);
bool settings_ran_out_of_memory(const settings *self);
void settings_free(settings *self);

#endif
