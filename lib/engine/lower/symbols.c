/* The table of the functions whose names the translator does not see. */
#include "lower/symbols.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t symbols_add(symbol_table *self, const symbol *added, char alias[SYMBOL_ALIAS_BYTES])
{
    const size_t number = BUFFER_COUNT(&self->symbols, symbol);
    buffer_append(&self->symbols, added, sizeof *added);
    return (size_t)snprintf(alias, SYMBOL_ALIAS_BYTES, ".%zu", number);
}

const symbol *symbols_find(const symbol_table *self, const char *alias)
{
    if (alias[0] != '.' || !isdigit((unsigned char)alias[1]))
        return NULL;
    const size_t number = strtoul(alias + 1, NULL, 10);
    if (number >= BUFFER_COUNT(&self->symbols, symbol))
        return NULL;
    return BUFFER_ITEMS(&self->symbols, const symbol) + number;
}

size_t symbols_keep(symbol_table *self, const char *text)
{
    const size_t offset = self->text.size;
    buffer_append(&self->text, text, strlen(text) + 1);
    return offset;
}

const char *symbols_text(const symbol_table *self, size_t offset)
{
    return self->text.data + offset;
}

void symbols_add_table(symbol_table *self, const char *variable, uint32_t offset)
{
    *spirv_table_slot(&self->tables, variable, strlen(variable)) = offset + 1;
    self->table_count++;
}

const char *symbols_table(const symbol_table *self, const char *variable)
{
    const uint32_t found = spirv_table_find(&self->tables, variable, strlen(variable));
    return found ? symbols_text(self, found - 1) : NULL;
}

void symbols_free(symbol_table *self)
{
    spirv_table_free(&self->tables);
    buffer_free(&self->symbols);
    buffer_free(&self->text);
    buffer_free(&self->debug.marks);
    spirv_table_free(&self->debug.globals);
}
