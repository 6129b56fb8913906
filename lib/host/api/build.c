/* The path of every build: check the request, encode it, ask the cache, ask an engine. */
#include "api/compiler.h"
#include "api/request.h"
#include "support/system.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static ocfe_status ask_engine(ocfe_compiler *self, exchange *trip, ocfe_result **result)
{
    if (trip->job->failed)
        return OCFE_ERROR_MEMORY;
    ocfe_status status = self->config.in_process ? in_process_run(&self->engines, trip)
                                                 : pool_run(&self->workers, trip);
    if (status != OCFE_OK)
        return status;
    status = result_decode(&trip->reply, result);
    if (status == OCFE_ERROR_INTERNAL)
        buffer_append_text(trip->error, "the engine's reply is malformed");
    return status;
}

/* Only debug information can hold the working directory, so other builds share their results. */
static digest key_of(const job *work, const buffer *message)
{
    char directory[PATH_MAX];
    const digest key = digest_of(message->data, message->size);
    if (work->options.debug && getcwd(directory, sizeof directory))
        return digest_extend(key, directory, strlen(directory));
    return key;
}

static ocfe_status find_or_make(ocfe_compiler *self, const job *work, buffer *message,
                                exchange *trip, ocfe_result **result)
{
    const bool is_cached = cache_is_on(&self->results) && !message->failed;
    const digest key = is_cached ? key_of(work, message) : (digest){0};
    *result = is_cached ? cache_find(&self->results, key, work->request.includer) : NULL;
    if (*result)
        return OCFE_OK;
    char directory[PATH_MAX];
    job_encode_directory(getcwd(directory, sizeof directory), message);
    const ocfe_status status = ask_engine(self, trip, result);
    if (is_cached && *result)
        cache_store(&self->results, key, *result);
    return status;
}

/* A failure here means that there is no result, and `error` says why. */
static ocfe_status run_job(ocfe_compiler *self, const job *work, ocfe_result **result,
                           buffer *error)
{
    buffer message = {0};
    exchange trip = {.job = &message,
                     .cancellation = work->request.cancellation,
                     .includer = work->request.includer,
                     .error = error};
    ocfe_status status = exchange_check_cancellation(&trip);
    if (status == OCFE_OK) {
        job_encode(work, &message);
        status = find_or_make(self, work, &message, &trip, result);
    }
    buffer_free(&trip.reply);
    buffer_free(&message);
    return status;
}

static ocfe_result *answer(ocfe_compiler *self, ocfe_call call, const ocfe_request *request)
{
    if (!self || !request)
        return result_of_failure(OCFE_ERROR_ARGUMENT, "the compiler or the request is NULL", false);
    job work = {.call = call, .max_source_bytes = (size_t)self->config.max_source_bytes};
    buffer error = {0};
    ocfe_result *result = NULL;
    ocfe_status status = request_to_job(request, &work, &error);
    if (status == OCFE_OK)
        status = run_job(self, &work, &result, &error);
    if (status != OCFE_OK)
        result = result_of_failure(status, error.size ? error.data : ocfe_status_text(status),
                                   work.request.colour);
    options_free(&work.options);
    buffer_free(&error);
    return result;
}

static ocfe_status run(ocfe_compiler *self, ocfe_call call, const ocfe_request *request,
                       ocfe_result **result)
{
    if (!result)
        return OCFE_ERROR_ARGUMENT;
    const int deferred = system_defer_cancel();
    *result = answer(self, call, request);
    system_allow_cancel(deferred);
    return ocfe_result_status(*result);
}

ocfe_status ocfe_build(ocfe_compiler *compiler, const ocfe_request *request, ocfe_result **result)
{
    return run(compiler, OCFE_CALL_BUILD, request, result);
}

ocfe_status ocfe_compile(ocfe_compiler *compiler, const ocfe_request *request, ocfe_result **result)
{
    return run(compiler, OCFE_CALL_COMPILE, request, result);
}

ocfe_status ocfe_link(ocfe_compiler *compiler, const ocfe_request *request, ocfe_result **result)
{
    return run(compiler, OCFE_CALL_LINK, request, result);
}
