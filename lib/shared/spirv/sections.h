/* The parts of a module. Whatever writes one keeps a buffer for each, to add to any at any time. */
#ifndef OCFE_SPIRV_SECTIONS_H
#define OCFE_SPIRV_SECTIONS_H

#include "spirv/reader.h"

/* In their order. */
typedef enum spirv_section {
    SPIRV_CAPABILITIES,
    SPIRV_EXTENSIONS,
    SPIRV_INSTRUCTION_SETS,
    SPIRV_MEMORY_MODEL,
    SPIRV_ENTRY_POINTS,
    SPIRV_EXECUTION_MODES,
    SPIRV_SOURCES,
    SPIRV_NAMES,
    SPIRV_PROCESSES,
    SPIRV_DECORATIONS,
    SPIRV_GLOBALS,
    SPIRV_DEBUG_INFO,
    SPIRV_DECLARATIONS, /* of functions */
    SPIRV_FUNCTIONS,
    SPIRV_SECTION_COUNT
} spirv_section;

/* By the opcode alone: SPIRV_FUNCTIONS for any OpFunction, and SPIRV_GLOBALS for all that may be in
 * more than one section. */
spirv_section spirv_section_of(const uint32_t *instruction);

/* Appends the sections from `first` to just before `end`, and passes on their failures. */
void spirv_sections_join(const buffer *sections, spirv_section first, spirv_section end,
                         buffer *out);
void spirv_sections_free(buffer *sections);

#endif
