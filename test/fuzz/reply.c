/* The messages that the host reads, from a worker and as cache entries. An entry must give a result
 * exactly when its message does, and never without its checksum. */
#include "protocol/reply.h"

#include "cache/disk.h"
#include "fuzz/fuzz.h"
#include "protocol/wire.h"

static const ocfe_position SOMEWHERE = {"k.cl", 2, 3};
static const digest KEY = {1, 2};

/* Inputs lack the first word, the size, which would stop nearly all of them at the door. */
void fuzz_seed(buffer *input)
{
    reply out = {0};
    reply_begin(&out, false);
    reply_report(&out, OCFE_SEVERITY_WARNING, "warning");
    reply_add_diagnostic(&out, &(ocfe_diagnostic){.message = "note",
                                                  .fixits = &(ocfe_fixit){.text = "fix"},
                                                  .fixit_count = 1});
    reply_add_file(&out, "h.h", (file_identity){1, 2}, "text", 4);
    reply_add_absent_path(&out, "other/h.h");
    reply_add_directive(&out, &(ocfe_directive){SOMEWHERE, "cl_a", true, true});
    reply_add_extension(&out, &(ocfe_extension_use){.name = "cl_a"}, (const uint32_t[]){0}, 1);
    reply_add_mark(&out, &SOMEWHERE, 1);
    reply_set_output(&out, "output", 6);
    reply_finish(&out, OCFE_OK);
    buffer_append(input, out.message.data + sizeof(uint32_t), out.message.size - sizeof(uint32_t));
    reply_free(&out);
}

static void touch_diagnostics(const ocfe_diagnostic *diagnostics, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        REQUIRE(diagnostics[i].message);
        touch(diagnostics[i].message);
        touch(diagnostics[i].position.file);
        for (size_t j = 0; j < diagnostics[i].fixit_count; j++)
            touch(diagnostics[i].fixits[j].text);
        touch_diagnostics(diagnostics[i].notes, diagnostics[i].note_count);
    }
}

static void touch_result(const ocfe_result *result)
{
    size_t count = 0;
    touch(ocfe_result_log(result));
    const char *output = ocfe_result_binary(result, &count);
    REQUIRE(!output || ((uintptr_t)output % sizeof(uint32_t) == 0 && output[count] == '\0'));
    const ocfe_diagnostic *diagnostics = ocfe_result_diagnostics(result, &count);
    touch_diagnostics(diagnostics, count);
    const char *const *files = ocfe_result_dependencies(result, &count);
    for (size_t i = 0; i < count; i++)
        touch(files[i]);
    ocfe_result_extension_enabled(result, "cl_a", &SOMEWHERE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    buffer entry = {0};
    buffer_append(&entry, data, size);
    REQUIRE(!disk_entry_decode(&entry, KEY));

    buffer message = {0};
    wire_begin(&message);
    buffer_append(&message, data, size);
    wire_end(&message);
    const digest checksum = digest_extend(KEY, message.data, message.size);
    buffer_append(&entry, message.data, message.size);
    buffer_append(&entry, &checksum, sizeof checksum);

    ocfe_result *from_disk = disk_entry_decode(&entry, KEY);
    ocfe_result *from_worker = NULL;
    REQUIRE((result_decode(&message, &from_worker) == OCFE_OK) == (from_disk != NULL));
    touch_result(from_worker);
    ocfe_result_free(from_worker);
    ocfe_result_free(from_disk);
    return 0;
}
