/* Turns the marks in the code into lines, scopes and variables. */
#include "translate/debug.h"

#include <stdlib.h>
#include <string.h>

enum {
    SET_VERSION = 0x10000,
    DWARF_VERSION = 4,
    PRODUCER_VERSION = 110, /* of SPIR-V, for OpModuleProcessed */
    MOST_OPERATIONS = 8,
    /* The words of a mark's call. */
    MARK_INDEX = 4,
    MARK_ADDRESS = 5
};

/* NULL for any other instruction. */
static const debug_mark *mark_of(const completion *self, const uint32_t *instruction)
{
    const recipe *stand_in = recipe_of(self, instruction);
    uint64_t index = 0;
    if (!stand_in || stand_in->op != SpvOpLine)
        return NULL;
    spirv_integer(&self->edit.module, instruction[MARK_INDEX], &index);
    return BUFFER_ITEMS(&self->symbols->debug.marks, const debug_mark) + index;
}

/* The variable or parameter of a MARK_VARIABLE, or NULL. Its conversion is dropped. */
static const uint32_t *address_of(completion *self, const uint32_t *call)
{
    if (spirv_length(call) <= MARK_ADDRESS)
        return NULL;
    const uint32_t *address = spirv_definition(&self->edit.module, call[MARK_ADDRESS]);
    self->ids[call[MARK_ADDRESS]].is_dropped = true;
    while (spirv_is(address, SpvOpConvertPtrToU) || spirv_is(address, SpvOpBitcast))
        address = spirv_definition(&self->edit.module, address[3]);
    return address;
}

/* gdb trusts the end of a prologue only from a producer whose name starts so. Else it steps into a
 * function before the parameters are in place. */
static void write_producer(completion *self)
{
    if (!target_spirv_version(self->target, PRODUCER_VERSION))
        return;
    need_version(self, PRODUCER_VERSION);
    spirv_write_text(SECTION(self, PROCESSES), SpvOpModuleProcessed, 0,
                     "Debug info producer: clang in ocfe");
}

static void write_unit(debug_writer *self)
{
    completion *owner = self->owner;
    write_producer(owner);
    self->set = spirv_edit_new_id(&owner->edit);
    spirv_write_text(SECTION(owner, INSTRUCTION_SETS), SpvOpExtInstImport, self->set,
                     SPIRV_DEBUG_SET);
    self->void_type = spirv_edit_type(&owner->edit, SpvOpTypeVoid, NULL, 0);
    /* Every reader makes C++ of this one, and only newer ones know CPP_for_OpenCL. */
    const uint32_t language = owner->target->options->cxx_version ? SpvSourceLanguageOpenCL_CPP
                                                                  : SpvSourceLanguageOpenCL_C;
    self->unit = debug_share(
        self, DEBUG_OPERANDS(OpenCLDebugInfo100DebugCompilationUnit, SET_VERSION, DWARF_VERSION,
                             debug_source(self, owner->target->source_name), language));
}

void begin_debug_information(completion *self)
{
    const debug_table *table = &self->symbols->debug;
    if (!table->has_lines)
        return;
    self->debug = malloc(sizeof *self->debug);
    if (!self->debug) {
        self->edit.failed = true;
        return;
    }
    *self->debug = (debug_writer){
        .owner = self, .table = table, .ids = ir_map_create(), .paths = ir_map_create()};
    SPIRV_EACH_BETWEEN (call, self->edit.module.functions, self->edit.module.end) {
        if (mark_of(self, call))
            self->ids[call[MARK_INDEX]].is_mark_index = true;
    }
    if (table->has_variables)
        write_unit(self->debug);
}

static uint32_t write_function(debug_writer *self, const debug_mark *mark, uint32_t function)
{
    const debug_node node = ir_debug_node(mark->node);
    const bool is_wrapper = mark->kind == MARK_WRAPPER;
    uint32_t flags = OpenCLDebugInfo100FlagIsDefinition | OpenCLDebugInfo100FlagPrototyped;
    if (node.is_static || is_wrapper)
        flags |= OpenCLDebugInfo100FlagIsLocal;
    if (node.flags & LLVMDIFlagArtificial || is_wrapper)
        flags |= OpenCLDebugInfo100FlagArtificial;
    const uint32_t type = debug_type(self, node.type);
    const uint32_t parent = debug_outer_scope(self, node.scope);
    const uint32_t source = debug_source(self, node.file);
    const uint32_t name = debug_string(self, is_wrapper ? "<wrapper>" : node.name);
    /* gdb cannot demangle a name with an address space, and makes a better one from the scopes. */
    const uint32_t linkage_name = debug_string(self, "");
    const uint32_t id = debug_write(
        self, SPIRV_DEBUG_INFO, 0,
        DEBUG_OPERANDS(OpenCLDebugInfo100DebugFunction, name, type, source, node.line, 0, parent,
                       linkage_name, flags, is_wrapper ? 0 : node.body_line, function));
    if (!is_wrapper)
        *ir_map_slot(self->ids, mark->node) = id;
    return id;
}

/* What describes a scope of the function that is being written; 0 if it is another's. */
static uint32_t local_scope(debug_writer *self, LLVMMetadataRef scope)
{
    uint32_t id = (uint32_t)*ir_map_slot(self->ids, scope);
    const debug_node node = ir_debug_node(scope);
    if (node.tag != DW_TAG_lexical_block)
        return id == self->function ? id : 0;
    const uint32_t parent = id ? 0 : local_scope(self, node.scope);
    if (parent) {
        id = debug_write(self, SPIRV_DEBUG_INFO, 0,
                         DEBUG_OPERANDS(OpenCLDebugInfo100DebugLexicalBlock,
                                        debug_source(self, node.file), node.line, node.column,
                                        parent));
        *ir_map_slot(self->ids, scope) = id;
    }
    return id;
}

static void enter_scope(debug_writer *self, uint32_t scope)
{
    if (scope && scope != self->scope)
        debug_write(self, SPIRV_FUNCTIONS, 0, DEBUG_OPERANDS(OpenCLDebugInfo100DebugScope, scope));
    self->scope = scope;
}

static void write_line(debug_writer *self, const debug_node *node)
{
    const uint32_t path = debug_path(self, node->file);
    SPIRV_WRITE(SECTION(self->owner, FUNCTIONS), SpvOpLine, path, node->line, node->column);
}

static uint32_t share_offset(debug_writer *self, uint32_t bytes)
{
    return debug_share(self, DEBUG_OPERANDS(OpenCLDebugInfo100DebugOperation,
                                            OpenCLDebugInfo100PlusUconst, bytes));
}

/* 0 if the set cannot say it. Clang ends each with the address space, which no debugger for a CPU
 * understands, and which the variable's own storage class gives anyway. */
static uint32_t write_expression(debug_writer *self, LLVMMetadataRef expression)
{
    const debug_node node = ir_debug_node(expression);
    uint32_t operands[1 + MOST_OPERATIONS] = {OpenCLDebugInfo100DebugExpression};
    size_t count = 1;
    const uint64_t *end = node.operations + node.operation_words;
    for (const uint64_t *at = node.operations; at < end; at++) {
        if (end - at >= 4 && at[0] == DW_OP_constu && at[2] == DW_OP_swap && at[3] == DW_OP_xderef)
            at += 3;
        else if (*at == DW_OP_deref && count < COUNT_OF(operands))
            operands[count++] = debug_share(
                self, DEBUG_OPERANDS(OpenCLDebugInfo100DebugOperation, OpenCLDebugInfo100Deref));
        else if (*at == DW_OP_plus_uconst && count < COUNT_OF(operands))
            operands[count++] = share_offset(self, (uint32_t)(++at)[0]);
        else
            return 0;
    }
    return debug_share(self, operands, count);
}

static uint32_t write_undefined(completion *self)
{
    const uint32_t type = declare_type(self, SpvOpTypeInt, 32, 0);
    const uint32_t id = spirv_edit_new_id(&self->edit);
    SPIRV_WRITE(SECTION(self, GLOBALS), SpvOpUndef, type, id);
    return id;
}

static void declare_variable(debug_writer *self, const debug_mark *mark, const uint32_t *address)
{
    const debug_node node = ir_debug_node(mark->node);
    if (!self->function)
        return;
    const uint32_t scope = local_scope(self, node.scope);
    const uint32_t expression = write_expression(self, mark->expression);
    if (!scope || !expression)
        return;
    const uint32_t flags =
        (node.flags & LLVMDIFlagArtificial ? OpenCLDebugInfo100FlagArtificial : 0) |
        (node.flags & LLVMDIFlagObjectPointer ? OpenCLDebugInfo100FlagObjectPointer : 0);
    const uint32_t type = debug_type(self, node.type);
    const uint32_t name = debug_string(self, node.name);
    const uint32_t operands[] = {OpenCLDebugInfo100DebugLocalVariable,
                                 name,
                                 type,
                                 debug_source(self, node.file),
                                 node.line,
                                 0,
                                 scope,
                                 flags,
                                 node.parameter};
    const uint32_t variable =
        debug_write(self, SPIRV_DEBUG_INFO, 0, operands, COUNT_OF(operands) - !node.parameter);
    enter_scope(self, scope);
    write_line(self, &node);
    if (spirv_is(address, SpvOpVariable) || spirv_is(address, SpvOpFunctionParameter))
        debug_write(
            self, SPIRV_FUNCTIONS, 0,
            DEBUG_OPERANDS(OpenCLDebugInfo100DebugDeclare, variable, address[2], expression));
    else
        debug_write(self, SPIRV_FUNCTIONS, 0,
                    DEBUG_OPERANDS(OpenCLDebugInfo100DebugValue, variable,
                                   write_undefined(self->owner), expression));
}

void write_debug_prologue(completion *self, uint32_t function, const uint32_t *label)
{
    debug_writer *debug = self->debug;
    if (!debug || !debug->table->has_variables)
        return;
    debug->function = debug->scope = 0;
    for (const uint32_t *at = label; !spirv_is(at, SpvOpFunctionEnd); at = spirv_next(at)) {
        const debug_mark *mark = mark_of(self, at);
        if (mark && (mark->kind == MARK_FUNCTION || mark->kind == MARK_WRAPPER))
            debug->function = write_function(debug, mark, function);
        else if (mark && mark->kind == MARK_VARIABLE)
            declare_variable(debug, mark, address_of(self, at));
    }
    /* A debugger stops at the first code that has a scope, which must follow the stores of the
     * parameters. */
    if (debug->scope) {
        spirv_write(SECTION(self, FUNCTIONS), SpvOpNoLine, NULL, 0);
        debug_write(debug, SPIRV_FUNCTIONS, 0, DEBUG_OPERANDS(OpenCLDebugInfo100DebugNoScope));
    }
    debug->scope = 0;
}

static void write_location(debug_writer *self, LLVMMetadataRef location)
{
    const debug_node node = ir_debug_node(location);
    if (self->function) {
        const uint32_t scope = local_scope(self, node.scope);
        enter_scope(self, scope ? scope : self->function);
    }
    write_line(self, &node);
}

/* The numbers that only marks use are left out. */
static void write_numbers_of(completion *self, const uint32_t *instruction)
{
    spirv_ids ids = spirv_ids_of(&self->edit.module, instruction);
    for (uint32_t at; (at = spirv_next_id(&ids));)
        if (self->ids[instruction[at]].is_mark_index)
            write_global(self, instruction[at]);
}

bool write_debug_position(completion *self, const uint32_t *instruction)
{
    debug_writer *debug = self->debug;
    const debug_mark *mark = mark_of(self, instruction);
    if (mark && mark->kind == MARK_LOCATION)
        write_location(debug, mark->node);
    if (mark || self->ids[spirv_result(instruction)].is_dropped)
        return true;
    write_numbers_of(self, instruction);
    /* A scope ends with its block, and LLVM in a driver cannot inline a call that has none. */
    if (spirv_is(instruction, SpvOpLabel))
        debug->scope = 0;
    else if (!debug->scope && spirv_is(instruction, SpvOpFunctionCall) &&
             !recipe_of(self, instruction))
        enter_scope(debug, debug->function);
    return false;
}

static void describe_global(debug_writer *self, LLVMMetadataRef variable, uint32_t id)
{
    const debug_node node = ir_debug_node(variable);
    uint32_t parent = node.scope ? (uint32_t)*ir_map_slot(self->ids, node.scope) : 0;
    if (!parent)
        parent = debug_outer_scope(self, node.scope);
    const uint32_t type = debug_type(self, node.type);
    const uint32_t source = debug_source(self, node.file);
    const uint32_t name = debug_string(self, node.name);
    debug_write(self, SPIRV_DEBUG_INFO, 0,
                DEBUG_OPERANDS(OpenCLDebugInfo100DebugGlobalVariable, name, type, source, node.line,
                               0, parent, debug_string(self, ""), id,
                               OpenCLDebugInfo100FlagIsDefinition |
                                   (node.is_static ? OpenCLDebugInfo100FlagIsLocal : 0)));
}

static void describe_globals(debug_writer *self)
{
    const spirv_editor *edit = &self->owner->edit;
    SPIRV_EACH_GLOBAL (variable, &edit->module) {
        const char *name =
            spirv_is(variable, SpvOpVariable) ? spirv_name(&edit->notes, variable[2]) : NULL;
        const uint32_t found =
            name ? spirv_table_find(&self->table->globals, name, strlen(name)) : 0;
        if (found)
            describe_global(self, BUFFER_ITEMS(&self->table->marks, debug_mark)[found - 1].node,
                            variable[2]);
    }
}

void end_debug_information(completion *self)
{
    debug_writer *debug = self->debug;
    if (!debug)
        return;
    describe_globals(debug);
    debug_write_members(debug);
    self->edit.failed |= debug->failed || debug->strings.failed || debug->shared.failed ||
                         debug->members.failed || debug->key.failed;
    ir_map_free(debug->ids);
    ir_map_free(debug->paths);
    spirv_table_free(&debug->strings);
    spirv_table_free(&debug->shared);
    buffer_free(&debug->members);
    buffer_free(&debug->key);
    free(debug);
    self->debug = NULL;
}
