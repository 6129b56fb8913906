/* The messages that a worker reads. One that decodes must encode to one that decodes. */
#include "protocol/job.h"

#include "fuzz/fuzz.h"
#include "protocol/wire.h"

#include <string.h>

static buffer encode(const job *work)
{
    buffer message = {0};
    job_encode(work, &message);
    job_encode_directory(work->directory, &message);
    return message;
}

/* Inputs lack the first word, the size, which would stop nearly all of them at the door. */
void fuzz_seed(buffer *input)
{
    const job work = {.directory = "/",
                      .request = {.source = "source",
                                  .source_name = "k.cl",
                                  .options = "-g",
                                  .headers = &(ocfe_header){"h.h", "text", 0},
                                  .header_count = 1,
                                  .objects = &(ocfe_binary){"words", 4, NULL},
                                  .object_count = 1}};
    buffer message = encode(&work);
    buffer_append(input, message.data + sizeof(uint32_t), message.size - sizeof(uint32_t));
    buffer_free(&message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    buffer message = {0};
    wire_begin(&message);
    buffer_append(&message, data, size);
    wire_end(&message);
    decoded_job first;
    if (job_decode(&message, &first)) {
        const ocfe_request *request = &first.work.request;
        buffer again = encode(&first.work);
        decoded_job second;
        REQUIRE(job_decode(&again, &second));
        REQUIRE(second.work.request.source_length == request->source_length);
        REQUIRE(memcmp(second.work.request.source, request->source, request->source_length) == 0);
        decoded_job_free(&second);
        buffer_free(&again);
    }
    decoded_job_free(&first);
    buffer_free(&message);
    return 0;
}
