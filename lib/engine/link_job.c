#include "engine/stages.h"

#include "link/link.h"

#include <string.h>

ocfe_status link_job_run(const job *work, reply *out, buffer *spirv)
{
    buffer inputs = {0};
    for (size_t i = 0; i < work->request.object_count; i++)
        BUFFER_PUSH(&inputs, link_input, {work->request.objects[i], false});
    buffer errors = {0};
    const ocfe_status status =
        link_modules(BUFFER_ITEMS(&inputs, link_input), BUFFER_COUNT(&inputs, link_input),
                     work->options.create_library, spirv, &errors);
    for (const char *line = buffer_text(&errors); *line; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        reply_report(out, OCFE_SEVERITY_ERROR, "%.*s", (int)length, line);
        line += length;
    }
    buffer_free(&errors);
    buffer_free(&inputs);
    return status;
}
