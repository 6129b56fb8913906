/* --list-extensions: a line for each name, with what is known of it. */
#include "device.h"

#include <stdio.h>

#define COLUMNS "%-54s %-6s %-8s %-11s"

static void print_detail(const char *label, const char *text)
{
    if (text)
        printf(" %s: %s;", label, text);
}

static void print_row(const ocfe_device *device, const ocfe_extension *row)
{
    static const char *const kinds[] = {"language", "api", "feature"};
    static const char *const states[] = {"supported", "provisional", "promoted", "deprecated"};
    char core[32];
    (void)snprintf(core, sizeof core, "core-%u.%u", row->promoted_in / 100,
                   row->promoted_in / 10 % 10);
    printf(COLUMNS, row->name, ocfe_device_has(device, row->name) ? "yes" : "no", kinds[row->kind],
           row->promoted_in ? core : states[row->state]);
    print_detail("cannot be lowered", row->not_lowered);
    print_detail("needs", row->depends_on);
    print_detail("features", row->features);
    if (row->spirv_version)
        printf(" SPIR-V %u.%u;", row->spirv_version / 100, row->spirv_version / 10 % 10);
    print_detail("brings", row->spirv);
    printf(" %s\n", row->specification);
}

void device_list_extensions(const ocfe_device *device)
{
    printf(COLUMNS " %s\n", "NAME", "DEVICE", "KIND", "STATE", "DETAILS");
    const ocfe_extension *row = NULL;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        print_row(device, row);
    size_t count = 0;
    const char *const *names = ocfe_device_names(device, &count);
    for (size_t i = 0; i < count; i++)
        if (!ocfe_extension_find(names[i]))
            printf(COLUMNS " known only to the device\n", names[i], "yes", "-", "-");
}
