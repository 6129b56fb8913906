/* Shares the application's options out between ocfe and the driver. */
#include "layer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool starts_with(const ocfe_option *option, const char *prefix)
{
    return option->length >= strlen(prefix) &&
           strncasecmp(option->text, prefix, strlen(prefix)) == 0;
}

bool options_have(const char *options, const char *prefix)
{
    for (ocfe_option option; ocfe_option_next(&options, &option);) {
        if (starts_with(&option, prefix))
            return true;
    }
    return false;
}

bool options_have_vendors(const char *options)
{
    for (ocfe_option option; ocfe_option_next(&options, &option);) {
        if (option.kind == OCFE_OPTION_UNKNOWN)
            return true;
    }
    return false;
}

static char *filter(const char *options, bool (*keep)(const ocfe_option *), const char *last)
{
    /* An option is no shorter than the space that follows it. */
    char *kept = malloc(2 * strlen(options) + strlen(last) + 1);
    if (!kept)
        return NULL;
    char *end = kept;
    for (ocfe_option option; ocfe_option_next(&options, &option);) {
        if (keep(&option))
            end = stpcpy(mempcpy(end, option.text, option.length), " ");
    }
    stpcpy(end, last);
    return kept;
}

static bool is_for_ocfe(const ocfe_option *option)
{
    return option->kind != OCFE_OPTION_UNKNOWN;
}

/* The driver still generates the code. It is spared the options that have done their work, or that
 * only permit something and that some drivers refuse. */
static bool is_for_driver(const ocfe_option *option)
{
    static const char *const spared[] = {"-O",
                                         "-cl-std=CL1",
                                         "-cl-kernel-arg-info",
                                         "-cl-single-precision-constant",
                                         "-cl-strict-aliasing",
                                         "-cl-no-subgroup-ifp"};
    if (option->kind != OCFE_OPTION_CODE && option->kind != OCFE_OPTION_CODE_OR_LINK)
        return option->kind == OCFE_OPTION_UNKNOWN;
    for (size_t i = 0; i < sizeof spared / sizeof *spared; i++) {
        if (starts_with(option, spared[i]))
            return false;
    }
    return true;
}

char *options_for_ocfe(const char *options)
{
    return filter(options, is_for_ocfe, "");
}

char *options_for_driver(const char *options, layer_origin origin, const layer_device *device)
{
    if (origin == ORIGIN_IL || !device)
        return strdup(options);
    /* OpenCL C 1.x has only uniform work-groups, which a driver cannot tell from SPIR-V. */
    const bool is_uniform = origin == ORIGIN_SOURCE && device->version >= 200 &&
                            !options_have(options, "-cl-std=CL2") &&
                            !options_have(options, "-cl-std=CL3");
    return filter(options, is_for_driver, is_uniform ? UNIFORM_OPTION : "");
}
