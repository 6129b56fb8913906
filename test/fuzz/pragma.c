/* Extension pragmas. Each line is the words of one, after "EXTENSION". Only what the device has may
 * ever be enabled, and the report must agree with the state. */
#include "frontend/pragmas.h"
#include "fuzz/fuzz.h"

#include <ctype.h>
#include <string.h>

void fuzz_seed(buffer *input)
{
    buffer_append_text(input, "cl_khr_fp16 : enable\nall : disable\nbasic_subset : enable\n"
                              "cl_khr_fp46 : enable\ncl_khr_fp64 disable\nall : enable ;\n"
                              "__opencl_c_images : begin\n");
}

static void apply_line(tracker *self, char *line)
{
    buffer tokens = {0};
    for (const char *word; (word = strsep(&line, " "));) {
        const clang_location location = (clang_location)tokens.size + 1;
        if (*word)
            BUFFER_PUSH(
                &tokens, clang_token,
                {word, location, location + 1, isalpha((unsigned char)*word) || *word == '_'});
    }
    pragma_finding finding = tracker_apply(self, 1, BUFFER_ITEMS(&tokens, clang_token),
                                           BUFFER_COUNT(&tokens, clang_token));
    REQUIRE((finding.flag != NULL) == (finding.message.size > 0));
    touch(finding.fixit.text);
    buffer_free(&finding.message);
    buffer_free(&tokens);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    tracker self = {
        .device = device_generic(), .language = size & 2 ? 110 : 300, .strict = size & 1};
    for (char *rest = text; rest;)
        apply_line(&self, strsep(&rest, "\n"));
    for (size_t i = 0; i < BUFFER_COUNT(&self.extensions, tracked_extension); i++) {
        const tracked_extension *each = &BUFFER_ITEMS(&self.extensions, tracked_extension)[i];
        REQUIRE(device_has(self.device, each->name));
        REQUIRE(each->enabled == BUFFER_COUNT(&each->flips, uint32_t) % 2);
    }
    tracker_free(&self);
    free(text);
    return 0;
}
