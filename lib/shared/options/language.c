#include "options/language.h"

#include "device/device.h"
#include "device/requirement.h"
#include "support/text.h"

#include <string.h>
#include <strings.h>

#define CXX_SUFFIX ".clcpp"

typedef struct language {
    const char *name;
    uint32_t version; /* of OpenCL C */
    uint32_t cxx_version;
} language;

static const language languages[] = {
    {"CL1.0", 100, 0},       {"CL1.1", 110, 0},          {"CL1.2", 120, 0},
    {"CL2.0", 200, 0},       {"CL3.0", 300, 0},          {"CL3.1", 310, 0},
    {"CLC++", 200, CXX_1_0}, {"CLC++1.0", 200, CXX_1_0}, {"CLC++2021", 300, CXX_2021},
};

/* NULL if the device can run it. Version 1.0 does without OpenCL C 2.0's pipes and enqueue, which
 * many devices lack, so those are refused only where they are used. */
static const char *lacked_for_cxx(const ocfe_device *device, uint32_t cxx_version)
{
    if (!device_has(device, CXX_FOR_OPENCL))
        return CXX_FOR_OPENCL;
    if (cxx_version == CXX_2021)
        return device_has_language(device, 300) ? NULL : "OpenCL C 3.0";
    if (!device_has(device, GENERIC_SPACE))
        return GENERIC_SPACE;
    return device_has(device, GLOBAL_VARIABLES) ? NULL : GLOBAL_VARIABLES;
}

static void choose(build_options *options, const language *chosen)
{
    options->language = chosen->version;
    options->cxx_version = chosen->cxx_version;
}

static const language *find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (strcasecmp(name, languages[i].name) == 0)
            return &languages[i];
    return NULL;
}

bool language_from_option(const char *word, const ocfe_device *device, build_options *options,
                          buffer *error)
{
    const language *named = find(word + strlen(LANGUAGE_PREFIX));
    if (!named) {
        buffer_printf(error,
                      "option '%s' must name CL1.0, CL1.1, CL1.2, CL2.0, CL3.0, CL3.1, CLC++, "
                      "CLC++1.0 or CLC++2021",
                      word);
        return false;
    }
    choose(options, named);
    if (named->cxx_version) {
        const char *lacked = lacked_for_cxx(device, named->cxx_version);
        if (lacked)
            buffer_printf(error, "option '%s' needs %s, which the device lacks", word, lacked);
        return !lacked;
    }
    if (device_has_language(device, named->version))
        return true;
    buffer_printf(error, "option '%s' names a version of OpenCL C that the device lacks", word);
    return false;
}

bool language_from_name(const char *source_name, const ocfe_device *device, build_options *options,
                        buffer *error)
{
    const char *suffix = strrchr(source_name, '.');
    if (!suffix || strcmp(suffix, CXX_SUFFIX) != 0) {
        options->language = device_default_language(device);
        return true;
    }
    /* As in Clang, it means 1.0, wherever that can run. */
    choose(options, find(lacked_for_cxx(device, CXX_1_0) ? "CLC++2021" : "CLC++1.0"));
    const char *lacked = lacked_for_cxx(device, options->cxx_version);
    if (lacked)
        buffer_printf(error, "a " CXX_SUFFIX " file needs %s, which the device lacks", lacked);
    return !lacked;
}

/* Templates such as those of <type_traits> name pointers to functions that they never call. A
 * call that the device cannot make is still refused, by the lowering. */
bool language_has(const ocfe_device *device, uint32_t cxx_version, const char *name)
{
    return device_has(device, name) || (cxx_version && strcmp(name, FUNCTION_POINTERS) == 0 &&
                                        device_has(device, GENERIC_SPACE));
}
