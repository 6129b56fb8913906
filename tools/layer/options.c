/* Shares the application's options out between ocfe and the driver. */
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define UNIFORM_OPTION "-cl-uniform-work-group-size"
#define CXX_OPTION "-cl-std=CLC++"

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
                                         CXX_OPTION,
                                         "-cl-kernel-arg-info",
                                         "-cl-single-precision-constant",
                                         "-cl-strict-aliasing",
                                         "-cl-no-subgroup-ifp",
                                         "-fdebug-prefix-map"};
    if (option->kind != OCFE_OPTION_CODE && option->kind != OCFE_OPTION_CODE_OR_LINK)
        return option->kind == OCFE_OPTION_UNKNOWN;
    for (size_t i = 0; i < sizeof spared / sizeof *spared; i++) {
        if (starts_with(option, spared[i]))
            return false;
    }
    return true;
}

static bool is_vendors(const ocfe_option *option)
{
    return option->kind == OCFE_OPTION_UNKNOWN;
}

/* It lets the driver give other results, so it holds only for the code that it was given for. */
static bool is_permission(const ocfe_option *option)
{
    return option->kind == OCFE_OPTION_CODE_OR_LINK || starts_with(option, "-cl-mad-enable");
}

static bool is_no_permission(const ocfe_option *option)
{
    return !is_permission(option);
}

char *options_of_vendor(const char *options)
{
    return filter(options, is_vendors, "");
}

char *options_without_permissions(const char *options)
{
    return filter(options, is_no_permission, "");
}

char *options_for_ocfe(const char *options)
{
    return filter(options, is_for_ocfe, "");
}

char *options_for_driver(const char *options, layer_origin origin, const layer_device *device)
{
    if (origin == ORIGIN_IL || !device)
        return strdup(options);
    /* The driver may know no C++, and gets a module that could have come from OpenCL C. */
    if (options_have(options, CXX_OPTION))
        return filter(options, is_for_driver,
                      device->version >= 300 ? "-cl-std=CL3.0" : "-cl-std=CL2.0");
    /* OpenCL C 1.x has only uniform work-groups, which a driver cannot tell from SPIR-V. */
    const bool is_uniform = origin == ORIGIN_SOURCE && device->version >= 200 &&
                            !options_have(options, "-cl-std=CL2") &&
                            !options_have(options, "-cl-std=CL3");
    return filter(options, is_for_driver, is_uniform ? UNIFORM_OPTION : "");
}

static bool contains(const char *options, const ocfe_option *wanted)
{
    for (ocfe_option option; ocfe_option_next(&options, &option);) {
        if (option.length == wanted->length &&
            memcmp(option.text, wanted->text, option.length) == 0)
            return true;
    }
    return false;
}

typedef struct merger {
    const char *own;
    const link_options *inputs;
    size_t count;
    char *merged; /* NULL once memory has run out */
} merger;

static void append(merger *self, const char *text, size_t length)
{
    char *joined = NULL;
    if (self->merged && asprintf(&joined, "%s%.*s ", self->merged, (int)length, text) < 0)
        joined = NULL;
    free(self->merged);
    self->merged = joined;
}

static bool is_permitted_by_all(const merger *self, const ocfe_option *permission)
{
    const bool is_links = contains(self->own, permission);
    for (size_t i = 0; i < self->count; i++) {
        if (!(is_links && self->inputs[i].takes_link_options) &&
            !contains(self->inputs[i].driver_options, permission))
            return false;
    }
    return true;
}

/* What one input demands, such as correct rounding, does the others no harm. */
static void merge_standard(merger *self, const char *options)
{
    for (ocfe_option option; self->merged && ocfe_option_next(&options, &option);) {
        if (is_for_driver(&option) && !is_vendors(&option) && !starts_with(&option, "-cl-std=") &&
            !contains(self->merged, &option) &&
            (!is_permission(&option) || is_permitted_by_all(self, &option)))
            append(self, option.text, option.length);
    }
}

/* A vendor's option may have its value in the next word, so they go in whole runs. */
static void merge_vendors(merger *self, const char *options)
{
    char *run = options_of_vendor(options);
    if (!run) {
        free(self->merged);
        self->merged = NULL;
    } else if (*run && self->merged && !strstr(self->merged, run)) {
        append(self, run, strlen(run) - 1);
    }
    free(run);
}

/* Some drivers choose their built-in functions by it. */
static void merge_language(merger *self)
{
    ocfe_option newest = {.text = ""};
    for (size_t i = 0; i < self->count; i++) {
        const char *options = self->inputs[i].driver_options;
        for (ocfe_option option; ocfe_option_next(&options, &option);) {
            if (starts_with(&option, "-cl-std=") && is_for_driver(&option) &&
                strncasecmp(option.text, newest.text, option.length) > 0)
                newest = option;
        }
    }
    if (newest.length)
        append(self, newest.text, newest.length);
}

char *options_for_link(const char *own, const link_options *inputs, size_t count)
{
    merger self = {own, inputs, count, strdup("")};
    merge_language(&self);
    for (size_t i = 0; i <= count; i++) {
        const char *options = i < count ? inputs[i].driver_options : own;
        merge_standard(&self, options);
        merge_vendors(&self, options);
    }
    return self.merged;
}
