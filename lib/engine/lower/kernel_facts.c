/* Reads a kernel's argument information and attributes from the metadata that Clang gives it. */
#include "lower/lowering.h"

#include "spirv/reader.h"

#include <string.h>

static const char *const kind_names[] = {"kernel_arg_name",      "kernel_arg_type",
                                         "kernel_arg_type_qual", "reqd_work_group_size",
                                         "work_group_size_hint", "intel_reqd_sub_group_size",
                                         "vec_type_hint"};

enum {
    ARG_NAMES,
    ARG_TYPES,
    ARG_QUALIFIERS,
    REQUIRED_SIZE,
    SIZE_HINT,
    SUB_GROUP_SIZE,
    VECTOR_HINT,
    KINDS
};

/* `node` may be NULL, here and below. */
static size_t read_list(lowering *self, LLVMValueRef node)
{
    buffer *text = &self->symbols->text;
    const size_t start = text->size;
    for (int i = 0; node && i < LLVMGetNumOperands(node); i++) {
        unsigned length = 0;
        const char *item = LLVMGetMDString(LLVMGetOperand(node, (unsigned)i), &length);
        buffer_append(text, item, length);
        buffer_append(text, ",", 1);
    }
    buffer_append(text, "", 1);
    return start;
}

static void read_numbers(LLVMValueRef node, uint32_t *numbers, unsigned count)
{
    for (unsigned i = 0; node && i < count; i++)
        numbers[i] = (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(node, i));
}

static spirv_hint_type hint_type_of(LLVMTypeRef lane)
{
    switch (LLVMGetTypeKind(lane)) {
    case LLVMIntegerTypeKind:
        break;
    case LLVMHalfTypeKind:
        return SPIRV_HINT_HALF;
    case LLVMFloatTypeKind:
        return SPIRV_HINT_FLOAT;
    default:
        return SPIRV_HINT_DOUBLE;
    }
    switch (LLVMGetIntTypeWidth(lane)) {
    case 8:
        return SPIRV_HINT_CHAR;
    case 16:
        return SPIRV_HINT_SHORT;
    case 32:
        return SPIRV_HINT_INT;
    default:
        return SPIRV_HINT_LONG;
    }
}

kernel_facts read_kernel_facts(lowering *self, LLVMValueRef kernel)
{
    unsigned kinds[KINDS];
    for (size_t k = 0; k < KINDS; k++)
        kinds[k] =
            LLVMGetMDKindIDInContext(self->context, kind_names[k], (unsigned)strlen(kind_names[k]));
    LLVMValueRef nodes[KINDS] = {0};
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(kernel, &count);
    for (unsigned i = 0; i < count; i++)
        for (size_t k = 0; k < KINDS; k++)
            if (LLVMValueMetadataEntriesGetKind(entries, i) == kinds[k])
                nodes[k] = LLVMMetadataAsValue(self->context,
                                               LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);

    kernel_facts facts = {.has_vector_hint = nodes[VECTOR_HINT] != NULL};
    facts.arg_names = read_list(self, nodes[ARG_NAMES]);
    facts.arg_types = read_list(self, nodes[ARG_TYPES]);
    facts.arg_qualifiers = read_list(self, nodes[ARG_QUALIFIERS]);
    read_numbers(nodes[REQUIRED_SIZE], facts.required_size, 3);
    read_numbers(nodes[SIZE_HINT], facts.size_hint, 3);
    read_numbers(nodes[SUB_GROUP_SIZE], &facts.sub_group_size, 1);
    if (facts.has_vector_hint) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(nodes[VECTOR_HINT], 0));
        const uint32_t lanes = lane_type(type) == type ? 0 : lane_count(type);
        facts.vector_hint = lanes << SPIRV_HINT_LANES_SHIFT | hint_type_of(lane_type(type));
        facts.hint_is_unsigned = LLVMGetTypeKind(lane_type(type)) == LLVMIntegerTypeKind &&
                                 LLVMIsNull(LLVMGetOperand(nodes[VECTOR_HINT], 1));
    }
    return facts;
}
