/* Symbols: which definition serves a name, and which names and linkage the output keeps. */
#include "link/linker.h"

#include "device/device.h"

#include "support/text.h"

#include <string.h>

/* Clang 22 calls a kernel's body by this name, where earlier versions use the kernel's own. */
static const char KERNEL_BODY_PREFIX[] = "__clang_ocl_kern_imp_";

/* A higher rank serves the name. */
typedef enum link_rank {
    RANK_NONE,
    RANK_IMPORT,
    RANK_INLINE, /* an import with a body, as C99's `inline` gives */
    RANK_ARCHIVE,
    RANK_LINK_ONCE,
    RANK_EXPORT
} link_rank;

typedef struct link_symbol {
    link_place best;
    link_rank rank;
    link_place kernel;      /* the entry point of this name, if any */
    const link_unit *clash; /* the last input reported for defining it again */
} link_symbol;

static link_symbol *find_symbol(const linker *self, const char *name)
{
    const uint32_t index = spirv_table_find(&self->symbol_names, name, strlen(name));
    return index ? BUFFER_ITEMS(&self->symbols, link_symbol) + index - 1 : NULL;
}

static link_symbol *add_symbol(linker *self, const char *name)
{
    uint32_t *index = spirv_table_slot(&self->symbol_names, name, strlen(name));
    if (!*index) {
        BUFFER_PUSH(&self->symbols, link_symbol, {.rank = RANK_NONE});
        if (self->symbols.failed) {
            link_out_of_memory(self);
            return NULL;
        }
        *index = (uint32_t)BUFFER_COUNT(&self->symbols, link_symbol);
    }
    return BUFFER_ITEMS(&self->symbols, link_symbol) + *index - 1;
}

static bool is_builtin(link_place place)
{
    return spirv_decoration(&place.unit->notes, place.id, SpvDecorationBuiltIn) != NULL;
}

/* Clang names a block's kernel after the function that holds the block, even a `static` one. Only
 * its own module enqueues it, and by its id. */
static bool is_block_kernel(const char *name)
{
    return starts_with(name, "__") && strstr(name, "_block_invoke");
}

/* Later passes, and reflection, know the built-in library's functions by these names. */
bool link_is_library_name(const char *name)
{
    return starts_with(name, "__ocfe:") || starts_with(name, "ocfe_");
}

/* Built-in variables are imports too, but the driver serves them. */
static const uint32_t *linkage_of(link_place place)
{
    const uint32_t *linkage =
        spirv_decoration(&place.unit->notes, place.id, SpvDecorationLinkageAttributes);
    return linkage && !is_builtin(place) && !is_block_kernel(spirv_string(linkage, 3)) ? linkage
                                                                                       : NULL;
}

static bool has_body(const uint32_t *definition)
{
    return spirv_is(definition, SpvOpFunction) ? spirv_first_label(definition) != NULL
                                               : spirv_word(definition, 4) != 0;
}

static link_rank rank_of(link_place place, const uint32_t *linkage)
{
    const uint32_t type = spirv_word(linkage, spirv_after_string(linkage, 3));
    if (type == SpvLinkageTypeImport)
        return has_body(link_definition(place)) ? RANK_INLINE : RANK_IMPORT;
    if (place.unit->is_archive)
        return RANK_ARCHIVE;
    /* Modules that use one LLVM intrinsic each define a function for it, under the same name. */
    const bool is_intrinsic = starts_with(spirv_string(linkage, 3), LINK_INTRINSIC_PREFIX);
    return type == SpvLinkageTypeLinkOnceODR || is_intrinsic ? RANK_LINK_ONCE : RANK_EXPORT;
}

static void report_duplicate(linker *self, const char *name, link_symbol *symbol,
                             const link_unit *first, const link_unit *second)
{
    if (symbol->clash != second)
        link_error(self, "duplicate symbol '%s': it is defined in both %s and %s", name,
                   first->name, second->name);
    symbol->clash = second;
}

static void collect_linkage(linker *self, link_place place, const uint32_t *linkage)
{
    const uint32_t *definition = link_definition(place);
    const char *name = spirv_string(linkage, 3);
    if (!spirv_is(definition, SpvOpFunction) && !spirv_is(definition, SpvOpVariable)) {
        link_reject(self, place.unit, "it has no function or variable for the symbol '%s'", name);
        return;
    }
    link_symbol *symbol =
        is_builtin(place) || is_block_kernel(name) ? NULL : add_symbol(self, name);
    if (!symbol)
        return;
    const link_rank rank = rank_of(place, linkage);
    if (rank > symbol->rank) {
        symbol->best = place;
        symbol->rank = rank;
    } else if (rank == RANK_EXPORT && !link_same_place(symbol->best, place)) {
        report_duplicate(self, name, symbol, symbol->best.unit, place.unit);
    }
}

/* The number goes in front, which keeps the end that Clang gives to every such name. */
static void append_numbered(buffer *out, const char *name, uint32_t number)
{
    buffer_printf(out, "__%u%s", number, name);
}

static link_symbol *rename_block_kernel(linker *self, link_unit *unit, const char *name)
{
    uint32_t *number = spirv_table_slot(&unit->renamed_blocks, name, strlen(name));
    buffer unique = {0};
    do {
        buffer_truncate(&unique, 0);
        append_numbered(&unique, name, ++*number);
    } while (!unique.failed && find_symbol(self, unique.data));
    if (unique.failed || unit->renamed_blocks.failed)
        link_out_of_memory(self);
    link_symbol *symbol = self->stopped ? NULL : add_symbol(self, unique.data);
    buffer_free(&unique);
    return symbol;
}

static uint32_t new_block_number(const link_unit *unit, const char *name)
{
    return spirv_table_find(&unit->renamed_blocks, name, strlen(name));
}

void link_append_kernel_name(const link_unit *unit, const char *name, buffer *out)
{
    const uint32_t number = new_block_number(unit, name);
    if (number)
        append_numbered(out, name, number);
    else
        buffer_append_text(out, name);
}

static void collect_kernel(linker *self, link_unit *unit, const uint32_t *entry)
{
    const char *name = spirv_string(entry, 3);
    if (entry[1] != SpvExecutionModelKernel) {
        link_reject(self, unit, "'%s' is a shader, not an OpenCL kernel", name);
        return;
    }
    if (!spirv_is(spirv_definition(&unit->module, entry[2]), SpvOpFunction)) {
        link_reject(self, unit, "it has no function for the kernel '%s'", name);
        return;
    }
    link_symbol *symbol = add_symbol(self, name);
    if (symbol && symbol->kernel.unit && is_block_kernel(name))
        symbol = rename_block_kernel(self, unit, name);
    if (symbol && symbol->kernel.unit)
        report_duplicate(self, name, symbol, symbol->kernel.unit, unit);
    else if (symbol)
        symbol->kernel = (link_place){unit, entry[2]};
}

void link_collect_symbols(linker *self, link_unit *unit)
{
    SPIRV_EACH_GLOBAL (instruction, &unit->module) {
        if (spirv_is(instruction, SpvOpEntryPoint) && !unit->is_archive)
            collect_kernel(self, unit, instruction);
        else if (spirv_is(instruction, SpvOpDecorate) &&
                 instruction[2] == SpvDecorationLinkageAttributes)
            collect_linkage(self, (link_place){unit, instruction[1]}, instruction);
    }
}

/* The kernel that an import means when nothing exports its name. */
static link_place find_kernel(const linker *self, const char *name)
{
    if (starts_with(name, KERNEL_BODY_PREFIX))
        name += strlen(KERNEL_BODY_PREFIX);
    const link_symbol *symbol = find_symbol(self, name);
    if (!symbol || !symbol->kernel.unit)
        return (link_place){0};
    if (symbol->rank > RANK_ARCHIVE)
        return symbol->best;

    buffer body_name = {0};
    buffer_printf(&body_name, "%s%s", KERNEL_BODY_PREFIX, name);
    const link_symbol *body = find_symbol(self, buffer_text(&body_name));
    buffer_free(&body_name);
    return body && body->rank > RANK_ARCHIVE ? body->best : symbol->kernel;
}

link_place link_resolve(const linker *self, link_place place)
{
    const uint32_t *linkage = linkage_of(place);
    const link_symbol *symbol = linkage ? find_symbol(self, spirv_string(linkage, 3)) : NULL;
    if (!symbol || symbol->rank == RANK_NONE)
        return place;
    /* An archive keeps to its own definitions, whatever the program calls its functions. */
    if (rank_of(place, linkage) == RANK_ARCHIVE && symbol->rank != RANK_ARCHIVE)
        return place;
    if (symbol->rank > RANK_IMPORT)
        return symbol->best;
    const link_place kernel = find_kernel(self, spirv_string(linkage, 3));
    return kernel.unit ? kernel : symbol->best;
}

static bool is_drivers(const linker *self, link_place place, const uint32_t *linkage)
{
    return self->device && rank_of(place, linkage) == RANK_IMPORT &&
           device_has_builtin(self->device, spirv_string(linkage, 3));
}

void link_require_definition(linker *self, link_place place)
{
    const uint32_t *linkage = linkage_of(place);
    if (linkage && !self->keep_linkage && rank_of(place, linkage) == RANK_IMPORT &&
        !is_drivers(self, place, linkage))
        link_error(self, "undefined symbol '%s', which %s uses", spirv_string(linkage, 3),
                   place.unit->name);
}

const char *link_name_of(link_place place)
{
    const uint32_t *linkage = linkage_of(place);
    const char *name =
        linkage ? spirv_string(linkage, 3) : spirv_name(&place.unit->notes, place.id);
    return name ? name : "(unnamed)";
}

/* The host can reach a variable in global memory by its name, so an executable exports it too. */
bool link_keeps_export(const linker *self, link_place place)
{
    const uint32_t *definition = link_definition(place);
    return self->keep_linkage ||
           (spirv_is(definition, SpvOpVariable) && definition[3] == SpvStorageClassCrossWorkgroup);
}

bool link_keeps_linkage(const linker *self, link_place place)
{
    const uint32_t *linkage = linkage_of(place);
    if (!linkage)
        return is_builtin(place);
    const link_rank rank = rank_of(place, linkage);
    return self->keep_linkage ? rank != RANK_ARCHIVE && rank != RANK_INLINE
                              : (rank == RANK_EXPORT && link_keeps_export(self, place)) ||
                                    is_drivers(self, place, linkage);
}

/* Consumers built on the translator take functions of one name for one function, so a private
 * function or variable loses a name that another input also uses. */
bool link_keeps_name(linker *self, link_place place, const char *name)
{
    /* An archive's names could be taken for the driver's own built-ins, unless they are ocfe's. */
    if (place.unit->is_archive && !link_is_library_name(name))
        return false;
    if (starts_with(name, SPIRV_UNNAMED_FUNCTION) || new_block_number(place.unit, name))
        return false;
    const uint32_t *definition = link_definition(place);
    const bool is_global = definition < place.unit->module.functions;
    if (!spirv_is(definition, SpvOpFunction) && !(is_global && spirv_is(definition, SpvOpVariable)))
        return true;
    const link_symbol *symbol = find_symbol(self, name);
    if (symbol)
        return symbol->best.unit == place.unit || symbol->kernel.unit == place.unit;
    const uint32_t user = (uint32_t)(place.unit - self->units) + 1;
    uint32_t *owner = spirv_table_slot(&self->local_names, name, strlen(name));
    if (!*owner)
        *owner = user;
    return *owner == user;
}

/* Writes another form of a name that cannot be kept but has a reader. Intel's runtime aborts unless
 * an enqueued function is named as its entry point is, and reflection looks for the library's. */
bool link_write_other_name(linker *self, const link_unit *unit, const uint32_t *note, uint32_t id)
{
    const char *name = spirv_is(note, SpvOpName) ? spirv_string(note, 2) : "";
    const bool is_librarys = link_is_library_name(name);
    if (!is_librarys && !new_block_number(unit, name))
        return false;
    buffer unique = {0};
    if (is_librarys)
        buffer_printf(&unique, "%s.%u", name, id);
    else
        link_append_kernel_name(unit, name, &unique);
    buffer *names = &self->sections[SPIRV_NAMES];
    spirv_write_name(names, id, buffer_text(&unique));
    names->failed |= unique.failed;
    buffer_free(&unique);
    return true;
}
