#include "frontend/conditions.h"

#include "frontend/messages.h"

#include <string.h>

bool condition_is_met(const program *self, const builtin_condition *condition)
{
    return self->language >= condition->since &&
           (!condition->only_cxx || self->work->options.cxx_version) &&
           device_meets(self->device, condition->needs);
}

static bool is_enabled(const program *self, requirement term)
{
    return tracker_is_enabled(&self->pragmas, term.text, term.length);
}

static bool all_enabled(const program *self, const char *extensions)
{
    for (requirement rest = requirement_read(extensions), name; requirement_take(&rest, &name);)
        if (!is_enabled(self, name) && device_meets_part(self->device, name))
            return false;
    return true;
}

bool condition_awaits_opt_in(const program *self, const builtin_condition *condition)
{
    return condition->opt_in && !all_enabled(self, condition->pragma);
}

static const builtin_condition *own_condition(const program *self, const builtin *name)
{
    static const builtin_condition narrow_atomic = {.since = 200};
    const bool is_narrow = name->kind == BUILTIN_ATOMIC &&
                           name->element->named->kind == BUILTIN_SIZE_TYPE &&
                           device_traits_of(self->device)->address_bits == 32;
    return is_narrow ? &narrow_atomic : &name->condition;
}

/* What a type is made of, if that has a condition of its own. ocfe's structs hold 64-bit words on
 * any device, so only arrays count. */
static const builtin *part_of(const builtin *name)
{
    if (name->member_count == 1)
        return name->members[0].type->named;
    return name->element ? name->element->named : NULL;
}

const builtin_condition *condition_unmet_for_name(const program *self, const builtin *name)
{
    for (; name; name = part_of(name))
        if (!condition_is_met(self, own_condition(self, name)))
            return own_condition(self, name);
    return NULL;
}

/* half is a storage format on every device. */
static bool points_to_half(const builtin_type *type)
{
    return type->space != BUILTIN_NO_POINTER && strcmp(type->named->name, "half") == 0;
}

/* The condition that a type has beside that of its name; or NULL. */
static const builtin_condition *qualifier_condition(const builtin_type *type)
{
    static const builtin_condition generic = {.needs = GENERIC_SPACE, .since = 200};
    if (type->space == BUILTIN_GENERIC)
        return &generic;
    if (strcmp(type->spelling, "write_only image3d_t") == 0)
        return &builtin_3d_write_condition;
    return type->access ? &type->access->condition : NULL;
}

const builtin_condition *condition_unmet_for_type(const program *self, const builtin_type *type)
{
    const builtin_condition *condition = qualifier_condition(type);
    if (condition && !condition_is_met(self, condition))
        return condition;
    return points_to_half(type) ? NULL : condition_unmet_for_name(self, type->named);
}

static void describe_unmet(const program *self, requirement needs, const char *separator,
                           buffer *text)
{
    if (needs.kind == REQUIREMENT_TERM) {
        buffer_printf(text, "%s%.*s", separator, (int)needs.length, needs.text);
        return;
    }
    for (requirement part; requirement_take(&needs, &part);) {
        if (device_meets_part(self->device, part))
            continue;
        describe_unmet(self, part, separator, text);
        separator = needs.kind == REQUIREMENT_ALL ? " and " : " or ";
    }
}

void condition_describe(const program *self, const builtin_condition *condition, buffer *text)
{
    const bool is_too_old = self->language < condition->since;
    if (condition->only_cxx)
        buffer_append_text(text, "C++ for OpenCL");
    if (is_too_old)
        buffer_printf(text, "-cl-std=CL%d.%d or later", condition->since / 100,
                      condition->since / 10 % 10);
    if (!device_meets(self->device, condition->needs))
        describe_unmet(self, requirement_read(condition->needs), is_too_old ? " and " : "", text);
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

void condition_ask_for_pragma(program *self, const char *extensions, clang_diagnostic diagnostic)
{
    const clang_location place = place_for_pragma(self, diagnostic.location);
    buffer message = {0};
    buffer lines = {0};
    buffer_append_text(&message, diagnostic.message);
    if (clang_position(self->unit, place).column > 1)
        buffer_append_text(&lines, "\n");
    const char *separator = "";
    for (requirement rest = requirement_read(extensions), name; requirement_take(&rest, &name);) {
        if (is_enabled(self, name))
            continue;
        const size_t start = lines.size;
        buffer_printf(&lines, "#pragma OPENCL EXTENSION %.*s : enable", (int)name.length,
                      name.text);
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
static void demand_pragma(program *self, const builtin_condition *condition, const char *name,
                          clang_location location)
{
    self->explained = location;
    if (self->complained && strcmp(self->complained, condition->pragma) == 0)
        return;
    self->complained = condition->pragma;
    buffer message = {0};
    buffer_printf(&message, "'%s' needs ", name);
    condition_ask_for_pragma(
        self, condition->pragma,
        (clang_diagnostic){.location = location, .message = buffer_text(&message)});
    buffer_free(&message);
}

void condition_refuse(program *self, const builtin_condition *condition, const char *name,
                      clang_location location)
{
    if (condition_is_met(self, condition)) {
        demand_pragma(self, condition, name, location);
        return;
    }
    buffer lacks = {0};
    condition_describe(self, condition, &lacks);
    message_error(
        self, location, "'%s' needs %s%s", name, buffer_text(&lacks),
        device_meets(self->device, condition->needs) ? "" : ", which the device does not support");
    buffer_free(&lacks);
}

/* The alternative that the program relies on: one that it enabled, or else the first that is met.
 */
static requirement chosen_alternative(const program *self, requirement alternatives)
{
    requirement chosen = requirement_read(NULL);
    for (requirement part; requirement_take(&alternatives, &part);) {
        if (is_enabled(self, part))
            return part;
        if (!chosen.text && device_meets_part(self->device, part))
            chosen = part;
    }
    return chosen;
}

static void note_extensions(program *self, requirement needs, clang_location location)
{
    if (needs.kind == REQUIREMENT_ANY) {
        note_extensions(self, chosen_alternative(self, needs), location);
    } else if (needs.kind == REQUIREMENT_ALL) {
        for (requirement part; requirement_take(&needs, &part);)
            note_extensions(self, part, location);
    } else if (device_meets_part(self->device, needs)) {
        tracker_note_use(&self->pragmas, requirement_extension(needs)->name, location);
    }
}

void condition_use(program *self, const builtin_condition *condition, const char *name,
                   clang_location location)
{
    note_extensions(self, requirement_read(condition->needs), location);
    const bool is_demanded =
        self->pragmas.strict && condition->pragma &&
        (!condition->pragma_before || self->language < condition->pragma_before);
    if (is_demanded && !all_enabled(self, condition->pragma))
        demand_pragma(self, condition, name, location);
}

void condition_use_name(program *self, const builtin *name, clang_location location)
{
    for (const builtin *part = name; part; part = part_of(part))
        condition_use(self, own_condition(self, part), name->name, location);
}

void condition_use_type(program *self, const builtin_type *type, clang_location location)
{
    /* Any pointer converts to a generic one, so passing it asks nothing of the program. */
    const builtin_condition *condition = type->access ? qualifier_condition(type) : NULL;
    if (condition)
        condition_use(self, condition, type->spelling, location);
    if (!points_to_half(type))
        condition_use_name(self, type->named, location);
}
