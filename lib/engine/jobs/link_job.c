/* ocfe_link. Its inputs can come from anywhere, so the output is checked against the device and,
 * unless all have intact checksums, validated. The standard math options of a link only permit
 * things, so they change nothing. */
#include "jobs/stages.h"

#include "cxx/translator.h"
#include "device/device.h"
#include "environment/environment.h"
#include "link/checksum.h"
#include "link/link.h"
#include "link/strip.h"
#include "link/tools.h"
#include "lower/quoted_symbols.h"
#include "spirv/reader.h"

#include <string.h>

enum {
    /* In the high half of the header's generator word. */
    LLVM_BACKEND_TOOL = 43,
    /* Up to here, a module of one version is also a module of the next. */
    LAST_COMPATIBLE_VERSION = 130
};

void report_lines(reply *out, ocfe_severity severity, const buffer *lines)
{
    for (const char *line = buffer_text(lines); *line; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        reply_report(out, severity, "%.*s", (int)length, line);
        line += length;
    }
}

static void fit_version(const ocfe_request *request, uint32_t needed, buffer *spirv, buffer *errors)
{
    uint32_t version = needed;
    while (version < LAST_COMPATIBLE_VERSION && !device_has_spirv_version(request->device, version))
        version += 10;
    if (!device_has_spirv_version(request->device, version))
        buffer_printf(errors, "the objects need SPIR-V 1.%u, which the device does not take\n",
                      needed / 10 % 10);
    else if (request->max_spirv_version && version > request->max_spirv_version)
        buffer_printf(errors, "the objects need SPIR-V 1.%u, but the limit is 1.%u\n",
                      version / 10 % 10, request->max_spirv_version / 10 % 10);
    BUFFER_ITEMS(spirv, uint32_t)[1] += (version - needed) / 10 << 8;
}

static void check_needs(const job *work, const spirv_module *module, buffer *errors)
{
    const char *reported = NULL;
    SPIRV_EACH (instruction, module) {
        const char *lacked = environment_lacks(work->request.device, module, instruction,
                                               work->options.create_library);
        if (!lacked || lacked == reported)
            continue;
        buffer_printf(errors, "the objects need %s, which the device lacks\n", lacked);
        reported = lacked;
    }
}

static ocfe_status check_device(const job *work, buffer *spirv, buffer *errors)
{
    const ocfe_request *request = &work->request;
    spirv_module module;
    const ocfe_status status = spirv_read(&module, spirv->data, spirv->size, errors);
    if (status == OCFE_OK) {
        const uint32_t address_bits = device_traits_of(request->device)->address_bits;
        if (module.address_bits != address_bits)
            buffer_printf(errors, "the objects have %u-bit addresses, but the device has %u\n",
                          module.address_bits, address_bits);
        fit_version(request, module.version, spirv, errors);
        check_needs(work, &module, errors);
    }
    spirv_free(&module);
    if (status == OCFE_ERROR_MEMORY)
        return status;
    return errors->size ? OCFE_ERROR_LINK : OCFE_OK;
}

/* Reports an invalid input. LLVM's own back end can be newer than the validator, which then rejects
 * good modules, so those get a warning. */
static bool blame(const ocfe_binary *object, reply *out, bool *is_excused)
{
    spirv_module module;
    buffer cause = {0};
    const bool is_invalid = spirv_read(&module, object->data, object->bytes, NULL) == OCFE_OK &&
                            !spirv_validate(module.words, object->bytes, &cause);
    if (is_invalid) {
        const bool is_newer = module.words[2] >> 16 == LLVM_BACKEND_TOOL;
        *is_excused &= is_newer;
        reply_report(out, is_newer ? OCFE_SEVERITY_WARNING : OCFE_SEVERITY_ERROR,
                     "%s %s valid SPIR-V: %s", object->name, is_newer ? "may not be" : "is not",
                     buffer_text(&cause));
    }
    buffer_free(&cause);
    spirv_free(&module);
    return is_invalid;
}

/* Only what stays counts: the translator's debug information is often invalid. */
static bool is_valid(const ocfe_request *request, const buffer *spirv, buffer *cause)
{
    buffer kept = {0};
    buffer_append(&kept, spirv->data, spirv->size);
    if (request->strip)
        strip_module(&kept);
    const bool is_accepted = spirv_validate(kept.data, kept.size, cause);
    buffer_free(&kept);
    return is_accepted;
}

static ocfe_status check_validity(const ocfe_request *request, const buffer *spirv, reply *out)
{
    bool are_intact = true;
    for (size_t i = 0; i < request->object_count; i++)
        are_intact &= checksum_is_intact(&request->objects[i]);
    buffer cause = {0};
    bool is_usable = true;
    if (!are_intact && !is_valid(request, spirv, &cause)) {
        bool is_explained = false;
        for (size_t i = 0; i < request->object_count; i++)
            is_explained |= blame(&request->objects[i], out, &is_usable);
        if (!is_explained)
            reply_report(out, OCFE_SEVERITY_ERROR, "the objects do not make a valid module: %s",
                         buffer_text(&cause));
        is_usable &= is_explained;
    }
    buffer_free(&cause);
    return is_usable ? OCFE_OK : OCFE_ERROR_LINK;
}

/* Workarounds that are applied again can double a module, so only a named driver gets them. */
bool link_job_keeps_input(const job *work)
{
    const ocfe_request *request = &work->request;
    return request->object_count == 1 && !work->options.create_library &&
           (request->strip || device_traits_of(request->device)->driver == DRIVER_UNKNOWN) &&
           link_is_finished(request->objects);
}

static ocfe_status link_inputs(const job *work, buffer *spirv, buffer *errors)
{
    if (link_job_keeps_input(work)) {
        buffer_append(spirv, work->request.objects->data, work->request.objects->bytes);
        return spirv->failed ? OCFE_ERROR_MEMORY : OCFE_OK;
    }
    buffer inputs = {0};
    for (size_t i = 0; i < work->request.object_count; i++)
        BUFFER_PUSH(&inputs, link_input,
                    {work->request.objects[i], false, translator_guesses_pointees()});
    ocfe_status status = OCFE_ERROR_MEMORY;
    if (!inputs.failed)
        status = link_modules(BUFFER_ITEMS(&inputs, link_input), BUFFER_COUNT(&inputs, link_input),
                              work->options.create_library, work->request.device, spirv, errors);
    buffer_free(&inputs);
    return status;
}

ocfe_status link_job_run(const job *work, reply *out, buffer *spirv)
{
    buffer errors = {0};
    ocfe_status status = link_inputs(work, spirv, &errors);
    if (status == OCFE_OK)
        status = check_device(work, spirv, &errors);
    demangle_quoted_symbols(&errors);
    report_lines(out, OCFE_SEVERITY_ERROR, &errors);
    buffer_free(&errors);
    return status == OCFE_OK ? check_validity(&work->request, spirv, out) : status;
}
