#include "spirv/sections.h"

spirv_section spirv_section_of(const uint32_t *instruction)
{
    switch (spirv_op(instruction)) {
    case SpvOpCapability:
        return SPIRV_CAPABILITIES;
    case SpvOpExtension:
        return SPIRV_EXTENSIONS;
    case SpvOpExtInstImport:
        return SPIRV_INSTRUCTION_SETS;
    case SpvOpMemoryModel:
        return SPIRV_MEMORY_MODEL;
    case SpvOpEntryPoint:
        return SPIRV_ENTRY_POINTS;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        return SPIRV_EXECUTION_MODES;
    case SpvOpString:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
        return SPIRV_SOURCES;
    case SpvOpName:
    case SpvOpMemberName:
        return SPIRV_NAMES;
    case SpvOpModuleProcessed:
        return SPIRV_PROCESSES;
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpDecorationGroup:
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
        return SPIRV_DECORATIONS;
    case SpvOpFunction:
        return SPIRV_FUNCTIONS;
    default:
        return SPIRV_GLOBALS;
    }
}

void spirv_sections_join(const buffer *sections, spirv_section first, spirv_section end,
                         buffer *out)
{
    for (spirv_section i = first; i < end; i++) {
        buffer_append(out, sections[i].data, sections[i].size);
        out->failed |= sections[i].failed;
    }
}

void spirv_sections_free(buffer *sections)
{
    for (spirv_section i = 0; i < SPIRV_SECTION_COUNT; i++)
        buffer_free(&sections[i]);
}
