/* The language of a source: OpenCL C, or C++ for OpenCL on top of a version of it. */
#ifndef OCFE_OPTIONS_LANGUAGE_H
#define OCFE_OPTIONS_LANGUAGE_H

#include "options/options.h"

#define LANGUAGE_PREFIX "-cl-std="

/* The values of __OPENCL_CPP_VERSION__. */
enum {
    CXX_1_0 = 100,
    CXX_2021 = 202100
};

/* These set `language` and `cxx_version`, or give false and say why. */
bool language_from_option(const char *word, const ocfe_device *device, build_options *options,
                          buffer *error);
/* For a request with no such option. */
bool language_from_name(const char *source_name, const ocfe_device *device, build_options *options,
                        buffer *error);

/* Whether a source may use the extension or feature. `cxx_version` is 0 for OpenCL C. */
bool language_has(const ocfe_device *device, uint32_t cxx_version, const char *name);

#endif
