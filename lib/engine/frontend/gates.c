#include "frontend/gates.h"

#include "frontend/messages.h"

#include <stdlib.h>
#include <string.h>

/* A part of a longer text. */
typedef struct span {
    const char *start;
    size_t length;
} span;

static span whole(const char *text)
{
    return (span){text, text ? strlen(text) : 0};
}

/* Takes the next part off `list`; false when none is left. */
static bool take(span *list, char separator, span *part)
{
    if (!list->length)
        return false;
    const char *end = memchr(list->start, separator, list->length);
    *part = (span){list->start, end ? (size_t)(end - list->start) : list->length};
    const size_t taken = part->length + (end != NULL);
    *list = (span){list->start + taken, list->length - taken};
    return true;
}

static int compare_name(const void *key, const void *item)
{
    const span *name = key;
    const char *other = *(const char *const *)item;
    const int order = strncmp(name->start, other, name->length);
    return order ? order : -(other[name->length] != '\0');
}

/* The device's own copy of the name, or NULL if it lacks it. */
static const char *on_device(const program *self, span name)
{
    size_t count = 0;
    const char *const *names = device_names(self->device, &count);
    const char *const *found =
        bsearch(&name, (const void *)names, count, sizeof *names, compare_name);
    return found ? *found : NULL;
}

/* The choice that the program relies on: one that it enabled, or else the first that it has. */
static const char *chosen(const program *self, span choices)
{
    const char *first = NULL;
    for (span name; take(&choices, '|', &name);) {
        if (tracker_is_enabled(&self->pragmas, name.start, name.length))
            return on_device(self, name);
        if (!first)
            first = on_device(self, name);
    }
    return first;
}

static bool has_needs(const program *self, const builtin_gate *gate)
{
    span groups = whole(gate->needs);
    for (span choices; take(&groups, '+', &choices);)
        if (!chosen(self, choices))
            return false;
    return true;
}

bool gate_is_open(const program *self, const builtin_gate *gate)
{
    return self->language >= gate->since && has_needs(self, gate);
}

static bool all_enabled(const program *self, const char *extensions)
{
    span names = whole(extensions);
    for (span name; take(&names, '+', &name);)
        if (on_device(self, name) && !tracker_is_enabled(&self->pragmas, name.start, name.length))
            return false;
    return true;
}

bool gate_awaits_opt_in(const program *self, const builtin_gate *gate)
{
    return gate->opt_in && !all_enabled(self, gate->pragma);
}

static const builtin_gate *own_gate(const program *self, const builtin *name)
{
    static const builtin_gate narrow_atomic = {.since = 200};
    const bool is_narrow = name->kind == BUILTIN_ATOMIC &&
                           name->element->named->kind == BUILTIN_SIZE_TYPE &&
                           device_traits_of(self->device)->address_bits == 32;
    return is_narrow ? &narrow_atomic : &name->gate;
}

/* What a type is made of, if that has a gate of its own. ocfe's structs hold 64-bit words on any
 * device, so only arrays count. */
static const builtin *part_of(const builtin *name)
{
    if (name->member_count == 1)
        return name->members[0].type->named;
    return name->element ? name->element->named : NULL;
}

const builtin_gate *gate_shut_for_name(const program *self, const builtin *name)
{
    for (; name; name = part_of(name))
        if (!gate_is_open(self, own_gate(self, name)))
            return own_gate(self, name);
    return NULL;
}

/* half is a storage format on every device. */
static bool points_to_half(const builtin_type *type)
{
    return type->space != BUILTIN_NO_POINTER && strcmp(type->named->name, "half") == 0;
}

/* The gate that a type has beside that of its name; or NULL. */
static const builtin_gate *qualifier_gate(const builtin_type *type)
{
    static const builtin_gate generic = {GENERIC_SPACE, 200, NULL, 0, false};
    if (type->space == BUILTIN_GENERIC)
        return &generic;
    if (strcmp(type->spelling, "write_only image3d_t") == 0)
        return &builtin_3d_write_gate;
    return type->access ? &type->access->gate : NULL;
}

const builtin_gate *gate_shut_for_type(const program *self, const builtin_type *type)
{
    const builtin_gate *gate = qualifier_gate(type);
    if (gate && !gate_is_open(self, gate))
        return gate;
    return points_to_half(type) ? NULL : gate_shut_for_name(self, type->named);
}

void gate_describe(const program *self, const builtin_gate *gate, buffer *text)
{
    const char *separator = "";
    if (self->language < gate->since) {
        buffer_printf(text, "-cl-std=CL%d.%d or later", gate->since / 100, gate->since / 10 % 10);
        separator = " and ";
    }
    span groups = whole(gate->needs);
    for (span choices; take(&groups, '+', &choices);) {
        if (chosen(self, choices))
            continue;
        for (span name; take(&choices, '|', &name); separator = " or ")
            buffer_printf(text, "%s%.*s", separator, (int)name.length, name.start);
        separator = " and ";
    }
}

/* Before the declaration that holds `use`, unless a directive inside it would undo the pragma. */
static clang_location place_for_pragma(const program *self, clang_location use)
{
    const clang_location start = clang_declaration_start(self->unit);
    const size_t count = BUFFER_COUNT(&self->pragmas.directives, tracked_directive);
    if (count) {
        const tracked_directive *last =
            &BUFFER_ITEMS(&self->pragmas.directives, tracked_directive)[count - 1];
        const ocfe_position directive = clang_position(self->unit, last->location);
        const ocfe_position declaration = clang_position(self->unit, start);
        if (!last->enable && directive.file == declaration.file &&
            directive.line > declaration.line)
            return clang_locate(self->unit, start, clang_position(self->unit, use).line, 1);
    }
    return start;
}

void gate_ask_for_pragma(program *self, const char *extensions, clang_diagnostic diagnostic)
{
    const clang_location place = place_for_pragma(self, diagnostic.location);
    buffer message = {0};
    buffer lines = {0};
    buffer_append_text(&message, diagnostic.message);
    if (clang_position(self->unit, place).column > 1)
        buffer_append_text(&lines, "\n");
    const char *separator = "";
    span names = whole(extensions);
    for (span name; take(&names, '+', &name);) {
        if (tracker_is_enabled(&self->pragmas, name.start, name.length))
            continue;
        const size_t start = lines.size;
        buffer_printf(&lines, "#pragma OPENCL EXTENSION %.*s : enable", (int)name.length,
                      name.start);
        buffer_printf(&message, "%s'%s'", separator, buffer_text(&lines) + start);
        buffer_append_text(&lines, "\n");
        separator = " and ";
    }
    diagnostic.severity = OCFE_SEVERITY_ERROR;
    diagnostic.message = buffer_text(&message);
    diagnostic.fixits = &(clang_fixit){place, place, buffer_text(&lines)};
    diagnostic.fixit_count = 1;
    message_add(self, &diagnostic);
    buffer_free(&message);
    buffer_free(&lines);
}

/* One error asks for a pragma, however many names wait for it. */
static void demand_pragma(program *self, const builtin_gate *gate, const char *name,
                          clang_location location)
{
    self->explained = location;
    if (self->complained && strcmp(self->complained, gate->pragma) == 0)
        return;
    self->complained = gate->pragma;
    buffer message = {0};
    buffer_printf(&message, "'%s' needs ", name);
    gate_ask_for_pragma(self, gate->pragma,
                        (clang_diagnostic){.location = location, .message = buffer_text(&message)});
    buffer_free(&message);
}

void gate_refuse(program *self, const builtin_gate *gate, const char *name, clang_location location)
{
    if (gate_is_open(self, gate)) {
        demand_pragma(self, gate, name, location);
        return;
    }
    buffer lacks = {0};
    gate_describe(self, gate, &lacks);
    message_error(self, location, "'%s' needs %s%s", name, buffer_text(&lacks),
                  has_needs(self, gate) ? "" : ", which the device does not support");
    buffer_free(&lacks);
}

void gate_pass(program *self, const builtin_gate *gate, const char *name, clang_location location)
{
    span groups = whole(gate->needs);
    for (span choices; take(&groups, '+', &choices);) {
        const char *used = chosen(self, choices);
        if (used)
            tracker_note_use(&self->pragmas, used, location);
    }
    const bool is_demanded = self->pragmas.strict && gate->pragma &&
                             (!gate->pragma_before || self->language < gate->pragma_before);
    if (is_demanded && !all_enabled(self, gate->pragma))
        demand_pragma(self, gate, name, location);
}

void gate_pass_name(program *self, const builtin *name, clang_location location)
{
    for (const builtin *part = name; part; part = part_of(part))
        gate_pass(self, own_gate(self, part), name->name, location);
}

void gate_pass_type(program *self, const builtin_type *type, clang_location location)
{
    /* Any pointer converts to a generic one, so passing it asks nothing of the program. */
    const builtin_gate *gate = type->access ? qualifier_gate(type) : NULL;
    if (gate)
        gate_pass(self, gate, type->spelling, location);
    if (!points_to_half(type))
        gate_pass_name(self, type->named, location);
}
