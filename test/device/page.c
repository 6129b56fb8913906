/* docs/extensions.md is made from the extension table. With --write, this program makes it. */
#include "support/buffer.h"
#include "support/build.h"
#include "support/case.h"

#include <stdio.h>
#include <string.h>

#define PAGE SOURCE_DIR "/docs/extensions.md"

static const char introduction[] =
    "# Extensions and features\n\n"
    "These are the names that ocfe knows. Each links to its specification. A [device](devices.md)\n"
    "may also have names that are not here: they get a macro and a silent pragma, and no "
    "built-ins.\n"
    "`ocfe-compile --list-extensions` prints the same table and says what the chosen device "
    "has.\n\n"
    "This page is made from `lib/shared/device/table.c` by `build/test/bin/test_device_page "
    "--write`.\n";

static void write_needs(buffer *page, const char *needs)
{
    for (const char *at = needs; at && *at; at++) {
        const size_t length = strcspn(at, "+|()");
        if (length)
            buffer_printf(page, at[1] == '.' ? "OpenCL %.*s" : "`%.*s`", (int)length, at);
        else if (*at == '+' || *at == '|')
            buffer_append_text(page, *at == '+' ? " and " : " or ");
        else
            buffer_append(page, at, 1);
        at += length ? length - 1 : 0;
    }
}

static void write_row(buffer *page, const ocfe_extension *row)
{
    static const char *const states[] = {"supported", "provisional", "core in", "deprecated"};
    buffer_printf(page, "| [`%s`](%s) | %s", row->name, row->specification, states[row->state]);
    if (row->promoted_in)
        buffer_printf(page, " %u.%u", row->promoted_in / 100, row->promoted_in / 10 % 10);
    buffer_append_text(page, " | ");
    write_needs(page, row->depends_on);
    buffer_append_text(page, " |");
    if (row->spirv_version)
        buffer_printf(page, " %u.%u", row->spirv_version / 100, row->spirv_version / 10 % 10);
    if (row->spirv)
        buffer_printf(page, " `%s`", row->spirv);
    if (row->not_lowered)
        buffer_printf(page, " | %s", row->not_lowered);
    buffer_append_text(page, " |\n");
}

static buffer make_page(void)
{
    static const char *const sections[] = {
        [OCFE_EXTENSION_LANGUAGE] = "Kernel language\n\nEach has a macro and takes a pragma.",
        [OCFE_EXTENSION_API] =
            "Host API\n\nEach has a macro and takes a pragma, but adds nothing to the language.",
        [OCFE_EXTENSION_FEATURE] = "OpenCL C features\n\nEach has a macro and no pragma.",
        "Not lowered\n\nA device may list these, but programs see it as lacking them."};
    const size_t last = COUNT_OF(sections) - 1;
    buffer page = {0};
    buffer_append_text(&page, introduction);
    for (size_t section = 0; section <= last; section++) {
        buffer_printf(
            &page, "\n## %s\n\n| Name | State | Needs | SPIR-V |%s\n|---|---|---|---|%s\n",
            sections[section], section == last ? " Why not |" : "", section == last ? "---|" : "");
        const ocfe_extension *row = NULL;
        for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
            if (section == (row->not_lowered ? last : (size_t)row->kind))
                write_row(&page, row);
    }
    return page;
}

static void page_is_current(void **state)
{
    (void)state;
    buffer page = make_page();
    test_case file = case_load(PAGE);
    if (strcmp(file.source, page.data) != 0)
        fail_msg("docs/extensions.md is out of date: run this program with --write");
    case_free(&file);
    buffer_free(&page);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--write") == 0) {
        buffer page = make_page();
        FILE *file = fopen(PAGE, "w");
        const bool written = file && fputs(page.data, file) >= 0 && fclose(file) == 0;
        buffer_free(&page);
        return !written;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(page_is_current)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
