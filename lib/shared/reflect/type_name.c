/* The nearest OpenCL C name of a SPIR-V type, for modules that do not carry the source's. SPIR-V's
 * integers have no sign, so they all read as signed. */
#include "reflect/reflect.h"

#include <string.h>

enum {
    MAX_POINTER_DEPTH = 8,
    MAX_STRUCT_NAME = 255
};

static const char *scalar_name(const uint32_t *type)
{
    const uint32_t bits = spirv_word(type, 2);
    if (spirv_is(type, SpvOpTypeFloat) && bits == 16)
        return "half";
    if (spirv_is(type, SpvOpTypeFloat))
        return bits == 64 ? "double" : "float";
    if (!spirv_is(type, SpvOpTypeInt))
        return spirv_is(type, SpvOpTypeBool) ? "bool" : "void";
    if (bits <= 16)
        return bits == 16 ? "short" : "char";
    return bits == 64 ? "long" : "int";
}

static void name_image(const uint32_t *type, buffer *name)
{
    const uint32_t dimension = type[3];
    if (dimension == SpvDimBuffer)
        buffer_append_text(name, "image1d_buffer_t");
    else
        buffer_printf(name, "image%ud%s%s%s_t", dimension + 1, type[5] ? "_array" : "",
                      type[6] ? "_msaa" : "", type[4] == 1 ? "_depth" : "");
}

/* LLVM's names are "struct.NAME" or "union.NAME", and then perhaps a number. */
static void name_struct(const char *llvm_name, buffer *name)
{
    const char *dot = llvm_name ? strchr(llvm_name, '.') : NULL;
    const char *tag = dot ? dot + 1 : llvm_name;
    buffer_append_text(name, dot && llvm_name[0] == 'u' ? "union" : "struct");
    if (tag) {
        const size_t length = strcspn(tag, ".");
        buffer_printf(name, " %.*s", length < MAX_STRUCT_NAME ? (int)length : MAX_STRUCT_NAME, tag);
    }
}

static void name_value(const reflector *self, const uint32_t *type, buffer *name)
{
    switch (type ? spirv_op(type) : SpvOpNop) {
    case SpvOpTypeVector:
        buffer_printf(name, "%s%u", scalar_name(spirv_definition(&self->module, type[2])), type[3]);
        break;
    case SpvOpTypeStruct:
        name_struct(spirv_name(&self->notes, type[1]), name);
        break;
    case SpvOpTypeOpaque:
        name_struct(spirv_string(type, 2), name);
        break;
    case SpvOpTypeImage:
        name_image(type, name);
        break;
    case SpvOpTypeSampler:
        buffer_append_text(name, "sampler_t");
        break;
    case SpvOpTypeQueue:
        buffer_append_text(name, "queue_t");
        break;
    default:
        buffer_append_text(name, scalar_name(type));
    }
}

void reflect_name_type(const reflector *self, uint32_t type, buffer *name)
{
    const uint32_t *definition = spirv_definition(&self->module, type);
    size_t depth = 0;
    for (; spirv_is(definition, SpvOpTypePointer) && depth < MAX_POINTER_DEPTH; depth++)
        definition = spirv_definition(&self->module, definition[3]);
    name_value(self, definition, name);
    while (depth--)
        buffer_append_text(name, "*");
}
