/* SPIR-V says that every name and string may go, but drivers, the linker and reflection read some.
 * One walk marks those, and the ids that the code uses; a second copies what is marked. */
#include "link/strip.h"

#include "link/linker.h"
#include "support/text.h"

#include <inttypes.h>
#include <spirv/unified1/OpenCLDebugInfo100.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct mark {
    bool is_used; /* by an instruction that stays */
    bool keeps_name;
    bool is_declared; /* to a debugger */
    bool is_read;     /* or used in any other way than as the place of a plain store */
} mark;

typedef struct stripper {
    spirv_module module;
    spirv_notes notes;
    mark *marks; /* by id */
    spirv_table kernel_names;
    bool has_unknown_uses;
    bool has_non_semantic_set; /* one that stays */
    uint32_t renamed_functions;
    buffer out;
} stripper;

static mark *mark_of(const stripper *self, uint32_t id)
{
    return &self->marks[id < self->module.bound ? id : 0];
}

/* Where clGetKernelArgInfo and CL_KERNEL_ATTRIBUTES get the source's own words. */
static bool describes_kernel(const char *text)
{
    return starts_with(text, "kernel_arg_type.") || starts_with(text, "kernel_arg_type_qual.") ||
           starts_with(text, "kernel_vec_type_hint.");
}

/* A struct's name is the argument's type name in a module that lacks those strings. */
static void keep_argument_names(const stripper *self, const uint32_t *function)
{
    for (const uint32_t *parameter = function; (parameter = spirv_next_parameter(parameter));) {
        mark_of(self, parameter[2])->keeps_name = true;
        const uint32_t *type = spirv_definition(&self->module, parameter[1]);
        while (spirv_is(type, SpvOpTypePointer) && !mark_of(self, type[1])->keeps_name) {
            mark_of(self, type[1])->keeps_name = true;
            type = spirv_definition(&self->module, type[3]);
        }
        mark_of(self, spirv_word(type, 1))->keeps_name = true;
    }
}

/* The translator writes a kernel as an entry point that calls a function of the kernel's name.
 * Clang gives reserved names to enqueued blocks and to the bodies of kernels. */
static void mark_function(const stripper *self, const uint32_t *function)
{
    const char *name = spirv_name(&self->notes, function[2]);
    mark *own = mark_of(self, function[2]);
    if (own->keeps_name || (name && spirv_table_find(&self->kernel_names, name, strlen(name)))) {
        own->keeps_name = true;
        keep_argument_names(self, function);
    }
    own->keeps_name |= (name && (starts_with(name, "__") || link_is_library_name(name))) ||
                       spirv_decoration(&self->notes, function[2], SpvDecorationLinkageAttributes);
}

static void mark_names(stripper *self, const uint32_t *instruction)
{
    if (spirv_is(instruction, SpvOpEntryPoint)) {
        const char *name = spirv_string(instruction, 3);
        *spirv_table_slot(&self->kernel_names, name, strlen(name)) = true;
        mark_of(self, instruction[2])->keeps_name = true;
    } else if (spirv_is(instruction, SpvOpDecorate) && instruction[2] == SpvDecorationSpecId) {
        mark_of(self, instruction[1])->keeps_name = true;
    } else if (spirv_is(instruction, SpvOpFunction)) {
        mark_function(self, instruction);
    }
}

static bool is_for_debugger(const stripper *self, const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpSourceContinued) || spirv_is(instruction, SpvOpMemberName) ||
           spirv_is(instruction, SpvOpModuleProcessed) ||
           spirv_is_debug_information(&self->module, instruction);
}

/* What an instruction only stores to or decorates, or 0. */
static uint32_t target_of(const uint32_t *instruction)
{
    const bool is_plain_store = spirv_is(instruction, SpvOpStore) &&
                                !(spirv_word(instruction, 3) & SpvMemoryAccessVolatileMask);
    return is_plain_store || spirv_is(instruction, SpvOpDecorate) ? instruction[1] : 0;
}

/* Whether it is the copy of a variable that -g keeps for a debugger. */
static bool is_shadow(const stripper *self, uint32_t id)
{
    return mark_of(self, id)->is_declared && !mark_of(self, id)->is_read &&
           !self->has_unknown_uses &&
           spirv_word(spirv_definition(&self->module, id), 3) == SpvStorageClassFunction;
}

static void mark_uses(stripper *self, const uint32_t *instruction)
{
    if (spirv_is(instruction, SpvOpExtInst) && is_for_debugger(self, instruction) &&
        instruction[4] == OpenCLDebugInfo100DebugDeclare)
        mark_of(self, spirv_word(instruction, 6))->is_declared = true;
    if (is_for_debugger(self, instruction) || spirv_is(instruction, SpvOpName) ||
        spirv_is(instruction, SpvOpSource))
        return;
    const uint32_t result_at = spirv_result_index(instruction);
    spirv_ids ids = spirv_ids_of(&self->module, instruction);
    self->has_unknown_uses |= !ids.known;
    for (uint32_t at; (at = spirv_next_id(&ids));) {
        mark *named = mark_of(self, instruction[at]);
        named->is_used |= at != result_at;
        named->is_read |= at != result_at && !(at == 1 && target_of(instruction));
    }
    if (spirv_is(instruction, SpvOpExtInst))
        self->has_non_semantic_set |= starts_with(
            spirv_string(spirv_definition(&self->module, instruction[3]), 2), "NonSemantic.");
}

static bool is_kept(const stripper *self, const uint32_t *instruction)
{
    const mark *own = mark_of(self, spirv_result(instruction));
    switch (spirv_op(instruction)) {
    case SpvOpExtension:
        return self->has_non_semantic_set ||
               strcmp(spirv_string(instruction, 1), "SPV_KHR_non_semantic_info") != 0;
    case SpvOpExtInstImport:
        return own->is_used || strcmp(spirv_string(instruction, 2), "OpenCL.std") == 0;
    case SpvOpString:
        return own->is_used || describes_kernel(spirv_string(instruction, 2));
    case SpvOpConstant: /* debug information gives sizes and offsets as constants */
        return own->is_used || self->has_unknown_uses;
    case SpvOpVariable:
        return !is_shadow(self, instruction[2]);
    case SpvOpStore:
    case SpvOpDecorate:
        return !is_shadow(self, instruction[1]);
    case SpvOpName:
        return mark_of(self, instruction[1])->keeps_name;
    default:
        return !is_for_debugger(self, instruction);
    }
}

/* Every function needs some name (see SPIRV_UNNAMED_FUNCTION), and no C name has a dot. */
static void rename_function(stripper *self, uint32_t id)
{
    char name[sizeof "f.4294967295"];
    (void)snprintf(name, sizeof name, "f.%" PRIu32, self->renamed_functions++);
    spirv_write_name(&self->out, id, name);
}

static void copy_kept(stripper *self, const uint32_t *instruction)
{
    if (spirv_is(instruction, SpvOpSource)) /* drivers read the language's version */
        SPIRV_WRITE(&self->out, SpvOpSource, instruction[1], instruction[2]);
    else if (is_kept(self, instruction))
        spirv_write_copy(&self->out, instruction);
    else if (spirv_is(instruction, SpvOpName) &&
             spirv_is(spirv_definition(&self->module, instruction[1]), SpvOpFunction))
        rename_function(self, instruction[1]);
}

void strip_module(buffer *spirv)
{
    stripper self = {0};
    if (spirv_read(&self.module, spirv->data, spirv->size, NULL) == OCFE_OK &&
        spirv_notes_read(&self.notes, &self.module, NULL) == OCFE_OK)
        self.marks = calloc(self.module.bound, sizeof *self.marks);
    if (self.marks) {
        SPIRV_EACH (instruction, &self.module) {
            mark_names(&self, instruction);
            mark_uses(&self, instruction);
        }
        buffer_append(&self.out, self.module.words, SPIRV_HEADER_WORDS * sizeof(uint32_t));
        SPIRV_EACH (instruction, &self.module)
            copy_kept(&self, instruction);
    }
    self.out.failed |= !self.marks || self.kernel_names.failed;
    free(self.marks);
    spirv_table_free(&self.kernel_names);
    spirv_notes_free(&self.notes);
    spirv_free(&self.module);
    buffer_free(spirv);
    *spirv = self.out;
}
