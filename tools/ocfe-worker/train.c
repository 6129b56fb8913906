#include "train.h"

#include "cxx/shortcuts.h"
#include "jobs/server.h"
#include "protocol/digest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Roughly in the proportions in which users call. */
static const struct {
    ocfe_call call;
    ocfe_output output;
    const char *options;
} ways[] = {
    {OCFE_CALL_BUILD, OCFE_OUTPUT_SPIRV, ""},
    {OCFE_CALL_BUILD, OCFE_OUTPUT_SPIRV, "-w -cl-fast-relaxed-math"},
    {OCFE_CALL_BUILD, OCFE_OUTPUT_SPIRV, "-cl-std=CL1.2 -D GAMMA=1.8f -I ."},
    {OCFE_CALL_BUILD, OCFE_OUTPUT_SPIRV, "-cl-std=CL3.0 -DBROKEN"},
    {OCFE_CALL_COMPILE, OCFE_OUTPUT_SPIRV, "-cl-std=CL2.0 -cl-mad-enable -g"},
    {OCFE_CALL_BUILD, OCFE_OUTPUT_PREPROCESSED, ""},
};

static void answer(server *service, const job *work)
{
    buffer message = {0};
    job_encode(work, &message);
    job_encode_directory(NULL, &message);
    server_answer(service, &message);
    const digest sum = digest_of(service->out.message.data, service->out.message.size);
    printf("%016" PRIx64 " %s\n", sum.low, buffer_text(&service->out.log));
    server_tidy(service);
    buffer_free(&message);
}

void train(char *const *paths, int count)
{
    server service = {.owns_process = true};
    for (int file = 0; file < count; file++) {
        buffer source = {0};
        buffer_printf(&source, "#include \"%s\"\n", paths[file]);
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            job work = {.call = ways[way].call,
                        .request = OCFE_REQUEST_INIT,
                        .max_source_bytes = UINT32_MAX / 2};
            work.request.source = buffer_text(&source);
            work.request.source_name = "<training>";
            buffer options = {0};
            buffer_printf(&options, "%s%s", ways[way].options,
                          strstr(paths[file], ".clcpp") ? " -cl-std=CLC++2021" : "");
            work.request.options = buffer_text(&options);
            work.request.output = ways[way].output;
            answer(&service, &work);
            buffer_free(&options);
        }
        buffer_free(&source);
    }
    server_free(&service);
    for (const clang_shortcut *shortcut = clang_first_shortcut(); shortcut;
         shortcut = shortcut->next)
        printf("shortcut %s%s %s\n", shortcut->name, shortcut->wraps_clang ? ", a wrapper," : "",
               shortcut->has_run ? "ran" : "is idle");
}

void bypass_shortcuts(const char *names)
{
    for (clang_shortcut *shortcut = clang_first_shortcut(); names && shortcut;
         shortcut = shortcut->next)
        shortcut->is_bypassed = strstr(names, shortcut->name) != NULL;
}
