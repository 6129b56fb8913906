/* Build options. A refusal has a reason, and stepping through good options finds no unknown one. */
#include "options/options.h"

#include "device/device.h"
#include "fuzz/fuzz.h"

#include <string.h>

void fuzz_seed(buffer *input)
{
    buffer_append_text(input, "-D \"A=(1 + \\\"2\\\")\" -DC='\\n' -UB -I'a b' -Wno-error=x -O2 "
                              "-cl-std=CL3.0 -cl-fast-relaxed-math -g");
}

static void check_accepted(const char *text, const build_options *options)
{
    for (size_t i = 0; i < BUFFER_COUNT(&options->macros, option_macro); i++)
        REQUIRE(!strpbrk(BUFFER_ITEMS(&options->macros, option_macro)[i].text, "\r\n"));
    for (size_t i = 0; i < BUFFER_COUNT(&options->warnings, const char *); i++)
        REQUIRE(!strchr(BUFFER_ITEMS(&options->warnings, const char *)[i], ','));
    for (ocfe_option option; ocfe_option_next(&text, &option);)
        REQUIRE(option.kind != OCFE_OPTION_UNKNOWN || strspn(option.text, "\"'") >= option.length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    for (ocfe_call call = OCFE_CALL_COMPILE; call <= OCFE_CALL_LINK; call++) {
        build_options options;
        buffer error = {0};
        if (options_parse(text, "", call, device_generic(), &options, &error) == OCFE_OK)
            check_accepted(text, &options);
        else
            REQUIRE(error.size);
        options_free(&options);
        buffer_free(&error);
    }
    ocfe_option option;
    for (const char *rest = text; ocfe_option_next(&rest, &option);)
        REQUIRE(option.length && rest == option.text + option.length);
    free(text);
    return 0;
}
