/* The build options of clBuildProgram, clCompileProgram and clLinkProgram. */
#ifndef OCFE_OPTIONS_OPTIONS_H
#define OCFE_OPTIONS_OPTIONS_H

#include "support/buffer.h"

#include <ocfe/ocfe.h>

typedef struct option_macro {
    const char *text; /* NAME, NAME=VALUE or NAME(ARGS)=VALUE */
    bool undefine;
} option_macro;

/* Options that imply others have set them. */
typedef struct build_options {
    uint32_t language;    /* 100 to 310; the device's default without -cl-std */
    uint32_t cxx_version; /* of C++ for OpenCL, on top of `language`; else 0 */
    buffer macros;        /* option_macro, in order */
    buffer include_dirs;  /* const char *, in order */
    buffer includes;      /* const char *, in order: the files of -include */
    buffer warnings;      /* const char *, in order: what follows -W, such as "error" or "no-x" */
    buffer path_maps;     /* const char *, in order: the OLD=NEW of -fdebug-prefix-map */
    bool no_warnings;
    bool debug;
    bool opt_disable;
    bool kernel_arg_info;
    bool single_precision_constant;
    bool denorms_are_zero;
    bool correctly_rounded_divide_sqrt;
    bool uniform_work_group_size;
    bool mad_enable;
    bool no_signed_zeros;
    bool finite_math_only;
    bool unsafe_math;
    bool fast_relaxed_math;
    bool create_library;
    bool enable_link_options;
    buffer storage; /* the strings above */
} build_options;

/* On failure, `error` gets a message that names the option. Call options_free either way. */
ocfe_status options_parse(const char *text, const char *source_name, ocfe_call call,
                          const ocfe_device *device, build_options *options, buffer *error);
void options_free(build_options *options);

/* Whether `#include` can spell the name. */
bool is_includable(const char *name);

/* Whether the option's value is the next word. */
bool options_needs_value(const char *word);

/* The kind of option that an unquoted word starts. */
ocfe_option_kind options_classify(const char *word);

#endif
