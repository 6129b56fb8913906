/* Describes types. Each instruction follows all that it names, but for a composite, which precedes
 * its members. That breaks every cycle. */
#include "translate/debug.h"

enum {
    /* Of members, parameters or enumerators; any more are left out. */
    MOST_ELEMENTS = (SPIRV_MAX_INSTRUCTION_WORDS - 16) / 2,
    /* spirv-val refuses more in a DebugTypeVector. */
    MOST_VECTOR_LANES = 4,
    /* The encoding that Clang gives to such a type; DWARF has none. */
    COMPLEX_INTEGER = 0x80
};

typedef struct pending_member {
    uint32_t id, composite;
    uint32_t type; /* 0: that of `node` */
    debug_node node;
} pending_member;

static const uint32_t storage_classes[] = {SpvStorageClassFunction, SpvStorageClassCrossWorkgroup,
                                           SpvStorageClassUniformConstant, SpvStorageClassWorkgroup,
                                           SpvStorageClassGeneric};

static bool is_composite(unsigned tag)
{
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

static unsigned element_count(const debug_node *node)
{
    return node->element_count < MOST_ELEMENTS ? node->element_count : MOST_ELEMENTS;
}

/* What a type is under its names and qualifiers; NULL for void. */
static LLVMMetadataRef bare_type(LLVMMetadataRef type)
{
    while (type) {
        const debug_node node = ir_debug_node(type);
        if (node.tag != DW_TAG_typedef && node.tag != DW_TAG_const_type &&
            node.tag != DW_TAG_volatile_type)
            break;
        type = node.type;
    }
    return type;
}

/* Writes and frees a list of operands. */
static uint32_t write_list(debug_writer *self, uint32_t id, buffer *operands)
{
    id = debug_write(self, SPIRV_DEBUG_INFO, id, BUFFER_ITEMS(operands, uint32_t),
                     BUFFER_COUNT(operands, uint32_t));
    self->failed |= operands->failed;
    buffer_free(operands);
    return id;
}

static buffer begin_list(const uint32_t *operands, size_t count)
{
    buffer list = {0};
    buffer_append(&list, operands, count * sizeof *operands);
    return list;
}

static uint32_t encoding_of(unsigned dwarf_encoding)
{
    switch (dwarf_encoding) {
    case 0:
        return OpenCLDebugInfo100Unspecified;
    case DW_ATE_boolean:
        return OpenCLDebugInfo100Boolean;
    case DW_ATE_float:
        return OpenCLDebugInfo100Float;
    case DW_ATE_signed:
        return OpenCLDebugInfo100Signed;
    case DW_ATE_signed_char:
        return OpenCLDebugInfo100SignedChar;
    case DW_ATE_unsigned_char:
        return OpenCLDebugInfo100UnsignedChar;
    default:
        return OpenCLDebugInfo100Unsigned;
    }
}

static uint32_t write_basic(debug_writer *self, const char *name, uint64_t bits, unsigned encoding)
{
    const uint32_t name_id = debug_string(self, name);
    return debug_share(self, DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypeBasic, name_id,
                                            debug_number(self, bits), encoding_of(encoding)));
}

/* A function's own types are described outside it, since its signature may name them. */
uint32_t debug_outer_scope(debug_writer *self, LLVMMetadataRef scope)
{
    for (debug_node node; scope; scope = node.scope) {
        node = ir_debug_node(scope);
        if (is_composite(node.tag))
            return debug_type(self, scope);
        if (node.tag != DW_TAG_namespace)
            continue;
        const uint32_t parent = debug_outer_scope(self, node.scope);
        const uint32_t source = debug_source(self, "");
        return debug_share(self, DEBUG_OPERANDS(OpenCLDebugInfo100DebugLexicalBlock, source, 0, 0,
                                                parent, debug_string(self, node.name)));
    }
    return self->unit;
}

/* The operands that most instructions about a named thing have. */
typedef struct heading {
    uint32_t name, source, parent;
} heading;

static heading heading_of(debug_writer *self, const debug_node *node)
{
    heading made = {.parent = debug_outer_scope(self, node->scope)};
    made.name = debug_string(self, node->name);
    made.source = debug_source(self, node->file);
    return made;
}

static buffer begin_composite(debug_writer *self, const debug_node *node)
{
    const heading head = heading_of(self, node);
    const uint32_t tag = node->tag == DW_TAG_union_type   ? OpenCLDebugInfo100Union
                         : node->tag == DW_TAG_class_type ? OpenCLDebugInfo100Class
                                                          : OpenCLDebugInfo100Structure;
    const uint32_t no_linkage_name = debug_string(self, "");
    return begin_list(
        DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypeComposite, head.name, tag, head.source,
                       node->line, 0, head.parent, no_linkage_name, debug_number(self, node->bits),
                       node->flags & LLVMDIFlagFwdDecl ? OpenCLDebugInfo100FlagFwdDecl : 0));
}

static void promise_member(debug_writer *self, buffer *composite, pending_member member)
{
    member.id = spirv_edit_new_id(&self->owner->edit);
    spirv_write_word(composite, member.id);
    buffer_append(&self->members, &member, sizeof member);
}

/* The set cannot say that a member is a bit-field, so a debugger would show a wrong value. */
static bool is_described_member(const debug_node *member)
{
    return (member->tag == DW_TAG_member || member->tag == DW_TAG_inheritance) &&
           !(member->flags & (LLVMDIFlagStaticMember | LLVMDIFlagBitField | LLVMDIFlagVirtual));
}

static uint32_t write_composite(debug_writer *self, const debug_node *node)
{
    buffer operands = begin_composite(self, node);
    const uint32_t id = spirv_edit_new_id(&self->owner->edit);
    for (unsigned i = 0; i < element_count(node); i++) {
        const debug_node member = ir_debug_node(ir_debug_element(node, i));
        if (is_described_member(&member))
            promise_member(self, &operands, (pending_member){.composite = id, .node = member});
    }
    return write_list(self, id, &operands);
}

/* The set has no encoding for complex numbers. */
static uint32_t write_complex(debug_writer *self, const debug_node *node)
{
    const uint64_t bits = node->bits / 2;
    const bool is_real = node->encoding == DW_ATE_complex_float;
    const char *name = !is_real ? "int" : bits == 16 ? "half" : bits == 32 ? "float" : "double";
    pending_member part = {
        .type = write_basic(self, name, bits, is_real ? DW_ATE_float : DW_ATE_signed),
        .node = {.tag = DW_TAG_member, .name = "real", .file = "", .bits = bits}};
    buffer operands = begin_composite(self, node);
    part.composite = spirv_edit_new_id(&self->owner->edit);
    promise_member(self, &operands, part);
    part.node.name = "imag";
    part.node.offset_bits = bits;
    promise_member(self, &operands, part);
    return write_list(self, part.composite, &operands);
}

static void write_member(debug_writer *self, pending_member member)
{
    const debug_node *node = &member.node;
    const bool is_base = node->tag == DW_TAG_inheritance;
    const uint32_t type =
        member.type ? member.type : debug_type(self, is_base ? bare_type(node->type) : node->type);
    const uint32_t offset = debug_number(self, node->offset_bits);
    const uint32_t bits = debug_number(self, node->bits);
    if (is_base) {
        debug_write(self, SPIRV_DEBUG_INFO, member.id,
                    DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypeInheritance, member.composite, type,
                                   offset, bits, OpenCLDebugInfo100FlagIsPublic));
        return;
    }
    const uint32_t name = debug_string(self, node->name);
    debug_write(self, SPIRV_DEBUG_INFO, member.id,
                DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypeMember, name, type,
                               debug_source(self, node->file), node->line, 0, member.composite,
                               offset, bits, OpenCLDebugInfo100FlagIsPublic));
}

void debug_write_members(debug_writer *self)
{
    for (size_t i = 0; i < BUFFER_COUNT(&self->members, pending_member); i++)
        write_member(self, BUFFER_ITEMS(&self->members, pending_member)[i]);
}

static uint32_t write_enum(debug_writer *self, const debug_node *node)
{
    const uint32_t base =
        node->type ? debug_type(self, node->type) : write_basic(self, "int", 32, DW_ATE_signed);
    if (!node->bits)
        return base;
    const heading head = heading_of(self, node);
    buffer operands = begin_list(
        DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypeEnum, head.name, base, head.source, node->line, 0,
                       head.parent, debug_number(self, node->bits),
                       node->flags & LLVMDIFlagEnumClass ? OpenCLDebugInfo100FlagIsEnumClass : 0));
    for (unsigned i = 0; i < element_count(node); i++) {
        const debug_node enumerator = ir_debug_node(ir_debug_element(node, i));
        spirv_write_word(&operands, debug_number(self, (uint64_t)enumerator.value));
        spirv_write_word(&operands, debug_string(self, enumerator.name));
    }
    return write_list(self, 0, &operands);
}

/* The reader takes half of several lengths for lower bounds, so each dimension is an array of its
 * own. A length must be positive, and so a flexible member has one element. */
static uint32_t write_array(debug_writer *self, const debug_node *node)
{
    const bool is_vector = node->flags & LLVMDIFlagVector;
    uint32_t type = debug_type(self, is_vector ? bare_type(node->type) : node->type);
    for (unsigned i = node->element_count; i-- > 0;) {
        const int64_t length = ir_debug_node(ir_debug_element(node, i)).value;
        if (is_vector && length > 0 && length <= MOST_VECTOR_LANES &&
            ir_debug_node(bare_type(node->type)).tag == DW_TAG_base_type)
            return debug_share(
                self, DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypeVector, type, (uint32_t)length));
        const uint64_t count = (uint32_t)length && length > 0 ? (uint64_t)length : 1;
        type = debug_share(self, DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypeArray, type,
                                                debug_number(self, count)));
    }
    return type;
}

static uint32_t write_signature(debug_writer *self, const debug_node *node)
{
    LLVMMetadataRef result = node->element_count ? ir_debug_element(node, 0) : NULL;
    buffer operands =
        begin_list(DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypeFunction, 0,
                                  result ? debug_type(self, result) : self->void_type));
    for (unsigned i = 1; i < element_count(node) && ir_debug_element(node, i); i++)
        spirv_write_word(&operands, debug_type(self, ir_debug_element(node, i)));
    return write_list(self, 0, &operands);
}

static uint32_t write_pointer(debug_writer *self, const debug_node *node, uint32_t flags)
{
    const unsigned space =
        node->address_space < COUNT_OF(storage_classes) ? node->address_space : 0;
    if (node->flags & LLVMDIFlagObjectPointer)
        flags |= OpenCLDebugInfo100FlagObjectPointer | OpenCLDebugInfo100FlagArtificial;
    return debug_share(self,
                       DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypePointer,
                                      debug_type(self, node->type), storage_classes[space], flags));
}

static uint32_t write_qualified(debug_writer *self, const debug_node *node, uint32_t qualifier)
{
    return debug_share(self, DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypeQualifier,
                                            debug_type(self, node->type), qualifier));
}

static bool is_complex(const debug_node *node)
{
    return node->encoding == DW_ATE_complex_float || node->encoding == COMPLEX_INTEGER;
}

static uint32_t write_type(debug_writer *self, const debug_node *node);

/* spirv-val allows a typedef only of a basic type. So a type with no name of its own takes the
 * typedef's, and any other stands for itself. */
static uint32_t write_typedef(debug_writer *self, const debug_node *node)
{
    LLVMMetadataRef base = node->type;
    while (base && ir_debug_node(base).tag == DW_TAG_typedef)
        base = ir_debug_node(base).type;
    if (!base)
        return debug_type(self, NULL);
    debug_node named = ir_debug_node(base);
    const bool is_unnamed =
        !*named.name && (is_composite(named.tag) || named.tag == DW_TAG_enumeration_type);
    if (is_complex(&named) || (is_unnamed && !*ir_map_slot(self->ids, base))) {
        named.name = node->name;
        const uint32_t id = write_type(self, &named);
        if (is_unnamed)
            *ir_map_slot(self->ids, base) = id;
        return id;
    }
    const uint32_t type = debug_type(self, base);
    if (named.tag != DW_TAG_base_type)
        return type;
    const heading head = heading_of(self, node);
    return debug_share(self, DEBUG_OPERANDS(OpenCLDebugInfo100DebugTypedef, head.name, type,
                                            head.source, node->line, 0, head.parent));
}

static uint32_t write_type(debug_writer *self, const debug_node *node)
{
    switch (node->tag) {
    case DW_TAG_base_type:
        return is_complex(node) ? write_complex(self, node)
                                : write_basic(self, node->name, node->bits, node->encoding);
    case DW_TAG_typedef:
        return write_typedef(self, node);
    case DW_TAG_const_type:
        return write_qualified(self, node, OpenCLDebugInfo100ConstType);
    case DW_TAG_volatile_type:
        return write_qualified(self, node, OpenCLDebugInfo100VolatileType);
    case DW_TAG_restrict_type:
        return write_qualified(self, node, OpenCLDebugInfo100RestrictType);
    case DW_TAG_atomic_type:
        return write_qualified(self, node, OpenCLDebugInfo100AtomicType);
    case DW_TAG_pointer_type:
        return write_pointer(self, node, 0);
    case DW_TAG_reference_type:
        return write_pointer(self, node, OpenCLDebugInfo100FlagLValueReference);
    case DW_TAG_rvalue_reference_type:
        return write_pointer(self, node, OpenCLDebugInfo100FlagRValueReference);
    case DW_TAG_array_type:
        return write_array(self, node);
    case DW_TAG_enumeration_type:
        return write_enum(self, node);
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        return write_composite(self, node);
    case DW_TAG_subroutine_type:
        return write_signature(self, node);
    default:
        /* Such as nullptr_t or a pointer to a member, which are shown as numbers. */
        return write_basic(self, *node->name ? node->name : "opaque", node->bits,
                           node->bits ? DW_ATE_unsigned : 0);
    }
}

uint32_t debug_type(debug_writer *self, LLVMMetadataRef type)
{
    if (!type)
        return write_basic(self, "void", 0, 0);
    uint32_t id = (uint32_t)*ir_map_slot(self->ids, type);
    if (!id) {
        const debug_node node = ir_debug_node(type);
        id = write_type(self, &node);
        *ir_map_slot(self->ids, type) = id;
    }
    return id;
}
