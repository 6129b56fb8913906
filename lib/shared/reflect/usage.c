/* What a kernel uses, through everything that it calls: local memory, features, and pointers of
 * unknown origin. One scan gives each function and constant its own facts; a kernel has those of
 * all that it reaches.
 *
 * Indirect access must never be missed, so the rule is an allow-list: a value that holds a pointer
 * to global memory is of unknown origin unless it is derived from another such value. */
#include "reflect/features.h"
#include "reflect/masks.h"
#include "reflect/reflect.h"
#include "support/text.h"

/* An id's facts are these and ocfe_feature bits. */
enum {
    FEATURES = (1 << 24) - 1,
    INDIRECT = 1 << 24,
    HOLDS_POINTER = 1 << 25, /* a type: to memory that the host may have allocated */
    HOLDS_NULL = 1 << 26, /* a constant: such a pointer, which an offset turns into any address */
    ESCAPES = 1 << 27,    /* a private variable: more happens to it than loads and stores */
    USES_MASKS = 1 << 28,
    SLICES = 1 << 29
};

static uint32_t facts_of(const reflector *self, uint32_t id)
{
    return id < self->module.bound ? self->graph.facts[id] : 0;
}

static bool holds_pointer(const reflector *self, uint32_t type)
{
    return (facts_of(self, type) & HOLDS_POINTER) != 0;
}

static bool is_pointer(const reflector *self, uint32_t value)
{
    return spirv_is(spirv_type_of(&self->module, value), SpvOpTypePointer);
}

/* Whether `op` on the value `first` yields only pointers that its operands had. */
static bool derives_pointer(const reflector *self, uint32_t op, uint32_t first)
{
    switch (op) {
    case SpvOpBitcast:
        return is_pointer(self, first);
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
    case SpvOpGenericCastToPtrExplicit:
    case SpvOpSelect:
    case SpvOpPhi:
    case SpvOpCopyObject:
    case SpvOpCompositeConstruct:
    case SpvOpCompositeExtract:
    case SpvOpCompositeInsert:
    case SpvOpFunction:
    case SpvOpFunctionParameter:
    case SpvOpFunctionCall:
    case SpvOpFunctionPointerCallINTEL:
    case SpvOpUndef:
        return true;
    default:
        return false;
    }
}

static ocfe_status refuse_id(reflector *self, uint32_t id)
{
    return spirv_refuse(self->error, "it uses the id %u, which it does not define", id);
}

static bool may_be_hosts(uint32_t storage_class)
{
    return storage_class != SpvStorageClassFunction && storage_class != SpvStorageClassWorkgroup &&
           storage_class != SpvStorageClassInput;
}

static uint32_t own_facts_of_global(const reflector *self, const uint32_t *instruction)
{
    const uint32_t features = features_of_global(&self->notes, instruction);
    if (spirv_is(instruction, SpvOpTypePointer))
        return features | (may_be_hosts(instruction[2]) ? HOLDS_POINTER : 0U);
    if (spirv_is(instruction, SpvOpConstantNull) && holds_pointer(self, instruction[1]))
        return HOLDS_NULL;
    if (spirv_is(instruction, SpvOpSpecConstantOp) && holds_pointer(self, instruction[1]) &&
        !derives_pointer(self, instruction[3], spirv_word(instruction, 4)))
        return INDIRECT;
    return features;
}

/* The facts that a global takes over from its operand at word `at`. */
static uint32_t inherited_facts(const uint32_t *instruction, uint32_t at)
{
    switch (spirv_op(instruction)) {
    case SpvOpTypePointer:
    case SpvOpTypeFunction:
        return 0;
    case SpvOpTypeArray:
        return at == 2 ? UINT32_MAX : 0;
    case SpvOpVariable:
        return at == 1 ? FEATURES : 0;
    default:
        return UINT32_MAX;
    }
}

static ocfe_status scan_global(reflector *self, const uint32_t *instruction)
{
    const uint32_t result = spirv_result(instruction);
    if (spirv_is(instruction, SpvOpTypeForwardPointer) && instruction[1] < self->module.bound)
        self->graph.facts[instruction[1]] |= may_be_hosts(instruction[2]) ? HOLDS_POINTER : 0U;
    if (spirv_is(instruction, SpvOpDecorate) && instruction[2] == SpvDecorationLinkageAttributes &&
        !spirv_definition(&self->module, instruction[1]))
        return refuse_id(self, instruction[1]);
    if (!result || spirv_is_debug_information(&self->module, instruction))
        return OCFE_OK;

    uint32_t *facts = &self->graph.facts[result];
    *facts |= own_facts_of_global(self, instruction);
    spirv_ids ids = spirv_ids_of(&self->module, instruction);
    for (uint32_t at; (at = spirv_next_id(&ids));) {
        const uint32_t id = instruction[at];
        if (!spirv_definition(&self->module, id))
            return refuse_id(self, id);
        *facts |= self->graph.facts[id] & inherited_facts(instruction, at);
    }
    return OCFE_OK;
}

static bool only_compares(SpvOp op)
{
    return op == SpvOpPtrEqual || op == SpvOpPtrNotEqual || op == SpvOpConvertPtrToU;
}

static ocfe_status scan_statement(reflector *self, uint32_t *function_facts,
                                  const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    const uint32_t result_at = spirv_result_index(instruction);
    spirv_ids ids = spirv_ids_of(&self->module, instruction);
    *function_facts |= features_of_statement(&self->module, instruction);
    if (!ids.known || op == SpvOpFunctionPointerCallINTEL || op == SpvOpAsmCallINTEL)
        *function_facts |= INDIRECT;
    for (uint32_t at; (at = spirv_next_id(&ids));) {
        const uint32_t id = instruction[at];
        if (!spirv_definition(&self->module, id))
            return refuse_id(self, id);
        if (at == result_at)
            continue;
        const uint32_t facts = self->graph.facts[id];
        *function_facts |= facts & (FEATURES | INDIRECT);
        if (facts & HOLDS_NULL && !only_compares(op))
            *function_facts |= INDIRECT;
        if (!(op == SpvOpLoad && at == 3) && !(op == SpvOpStore && at == 1))
            self->graph.facts[id] |= ESCAPES;
    }
    return OCFE_OK;
}

/* A private variable that is only loaded and stored, as unoptimised code has for each parameter,
 * gives back only what was put in. */
static bool is_plain_variable(const reflector *self, uint32_t id)
{
    const uint32_t *variable = spirv_definition(&self->module, id);
    return spirv_is(variable, SpvOpVariable) && variable > self->module.functions &&
           !(self->graph.facts[id] & ESCAPES);
}

static bool yields_unknown_pointer(const reflector *self, const uint32_t *instruction)
{
    if (spirv_result_index(instruction) != 2 || !holds_pointer(self, instruction[1]))
        return false;
    if (spirv_is(instruction, SpvOpLoad))
        return !is_plain_variable(self, instruction[3]);
    return !derives_pointer(self, spirv_op(instruction), spirv_word(instruction, 3));
}

static uint32_t facts_of_name(const char *name)
{
    if (name && starts_with(name, MASK_FUNCTION_PREFIX))
        return USES_MASKS;
    return name && starts_with(name, SLICING_TEST_PREFIX) ? SLICES : 0;
}

static ocfe_status scan_function(reflector *self, const uint32_t *function, const uint32_t *end)
{
    uint32_t *facts = &self->graph.facts[function[2]];
    *facts |= facts_of_name(spirv_name(&self->notes, function[2]));
    if (!spirv_first_label(function))
        *facts |= INDIRECT;
    SPIRV_EACH_BETWEEN (instruction, function, end) {
        const ocfe_status status = spirv_is_debug_information(&self->module, instruction)
                                       ? OCFE_OK
                                       : scan_statement(self, facts, instruction);
        if (status != OCFE_OK)
            return status;
    }
    SPIRV_EACH_BETWEEN (instruction, function, end) {
        if (yields_unknown_pointer(self, instruction))
            *facts |= INDIRECT;
    }
    return OCFE_OK;
}

ocfe_status reflect_scan_usage(reflector *self)
{
    if (!spirv_graph_read(&self->graph, &self->module))
        return OCFE_ERROR_MEMORY;
    ocfe_status status = OCFE_OK;
    const uint32_t *instruction = self->module.words + SPIRV_HEADER_WORDS;
    while (status == OCFE_OK && instruction < self->module.end) {
        const bool is_function = spirv_is(instruction, SpvOpFunction);
        const uint32_t *end =
            is_function ? spirv_function_end(instruction) : spirv_next(instruction);
        status =
            is_function ? scan_function(self, instruction, end) : scan_global(self, instruction);
        instruction = end;
    }
    return status;
}

static uint64_t local_bytes_of(const reflector *self, uint32_t id)
{
    const uint32_t *variable = spirv_definition(&self->module, id);
    if (!spirv_is(variable, SpvOpVariable) || variable[3] != SpvStorageClassWorkgroup)
        return 0;
    const uint32_t contents = spirv_word(spirv_definition(&self->module, variable[1]), 3);
    return spirv_layout_of(&self->module, self->layouts, contents).size;
}

/* The host announces a pointer argument, but not a pointer inside an argument. */
static bool takes_hidden_pointer(const reflector *self, const uint32_t *function)
{
    for (const uint32_t *at = function; (at = spirv_next_parameter(at));) {
        if (holds_pointer(self, at[1]) && !is_pointer(self, at[2]))
            return true;
    }
    return false;
}

void reflect_usage(reflector *self, const uint32_t *function, ocfe_kernel *kernel)
{
    uint32_t facts = 0;
    const buffer *reached = spirv_graph_reach(&self->graph, function[2]);
    for (size_t i = 0; i < BUFFER_COUNT(reached, uint32_t); i++) {
        const uint32_t id = BUFFER_ITEMS(reached, const uint32_t)[i];
        facts |= self->graph.facts[id];
        kernel->local_memory_bytes =
            spirv_add_sizes(kernel->local_memory_bytes, local_bytes_of(self, id));
    }
    self->out_of_memory |= reached->failed;
    kernel->features = facts & FEATURES;
    kernel->sub_group_slice_size = facts & SLICES ? MASK_BITS : 0;
    kernel->max_sub_group_size = facts & USES_MASKS && !(facts & SLICES) ? MASK_BITS : 0;
    kernel->indirect_access = facts & INDIRECT || takes_hidden_pointer(self, function);
}
