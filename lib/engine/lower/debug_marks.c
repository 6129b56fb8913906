/* Turns Clang's debug information into marks; see debug_table.h. */
#include "lower/debug_marks.h"

#include "cxx/ir_debug.h"

#include <string.h>

static uint32_t add_mark(lowering *self, debug_mark mark)
{
    buffer *marks = &self->symbols->debug.marks;
    buffer_append(marks, &mark, sizeof mark);
    self->is_out_of_memory |= marks->failed;
    return (uint32_t)BUFFER_COUNT(marks, debug_mark) - 1;
}

/* An address goes as an integer, or the translator would guess its type from the stand-in's. */
static void build_mark(lowering *self, debug_mark mark, LLVMValueRef address)
{
    LLVMValueRef args[2] = {word_constant(self, add_mark(self, mark))};
    if (address)
        args[1] = LLVMBuildPtrToInt(self->builder, address, LLVMTypeOf(args[0]), "");
    build_stand_in(self, (recipe){.op = SpvOpLine}, LLVMVoidTypeInContext(self->context), args,
                   address ? 2 : 1);
}

/* Later passes replace a variable, but keep its name. */
void mark_globals(lowering *self)
{
    debug_table *table = &self->symbols->debug;
    LLVMMetadataRef unit = ir_debug_unit(self->module);
    table->has_lines = unit != NULL;
    table->has_variables = unit && !ir_debug_node(unit).has_only_lines;
    if (!table->has_variables)
        return;
    EACH_VARIABLE (variable, self->module) {
        LLVMMetadataRef node = ir_debug_variable(variable);
        const char *name = name_of(variable);
        /* Clang describes string literals too, with no name. */
        if (node && *ir_debug_node(node).name)
            *spirv_table_slot(&table->globals, name, strlen(name)) =
                add_mark(self, (debug_mark){.kind = MARK_GLOBAL, .node = node}) + 1;
    }
    self->is_out_of_memory |= table->globals.failed;
}

static bool is_plain_number(LLVMTypeRef type)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind ||
           (kind == LLVMIntegerTypeKind && !is_odd_integer(type));
}

/* Clang puts a constant number in place of each use, so the code may not reach the variable. */
bool is_debuggers_constant(const lowering *self, LLVMValueRef variable)
{
    const char *name = name_of(variable);
    LLVMTypeRef type = LLVMGlobalGetValueType(variable);
    return self->symbols->debug.has_variables && space_of(variable) == SPACE_CONSTANT &&
           !LLVMIsDeclaration(variable) && is_plain_number(type) &&
           LLVMGetTypeKind(type) != LLVMHalfTypeKind &&
           spirv_table_find(&self->symbols->debug.globals, name, strlen(name));
}

/* Lowering and drivers need to see some variables as values, and -g must not change what the code
 * computes. So a variable is promoted as ever, and the debugger reads a copy that is only written.
 * A driver that optimises removes the copy. */
static LLVMValueRef add_shadow(lowering *self, LLVMValueRef variable)
{
    LLVMValueRef shadow =
        LLVMBuildAlloca(build_before(self, variable), LLVMGetAllocatedType(variable), "");
    LLVMSetAlignment(shadow, LLVMGetAlignment(variable));
    EACH_USE (use, variable) {
        LLVMValueRef store = LLVMGetUser(use);
        if (!LLVMIsAStoreInst(store))
            continue;
        LLVMValueRef copy =
            LLVMBuildStore(build_before(self, store), LLVMGetOperand(store, 0), shadow);
        LLVMSetAlignment(copy, LLVMGetAlignment(store));
    }
    return shadow;
}

/* Where a debugger is to find a variable that could be promoted; NULL for nowhere. */
static LLVMValueRef home_of(lowering *self, LLVMValueRef variable, LLVMMetadataRef node)
{
    LLVMTypeRef type = LLVMGetAllocatedType(variable);
    /* Its mark keeps it in memory, where a debugger can change it too. */
    if (self->target->options->opt_disable && is_plain_number(lane_type(type)))
        return variable;
    /* With -cl-opt-disable, Intel's CPU runtime 2026.2 crashes on the store of a null event. */
    if (is_handle(type) && !ir_debug_node(node).parameter)
        return NULL;
    return add_shadow(self, variable);
}

static void mark_variable(lowering *self, LLVMValueRef function, const debug_declaration *found)
{
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    LLVMValueRef address = found->address;
    while (LLVMIsABitCastInst(address) || LLVMIsAAddrSpaceCastInst(address))
        address = LLVMGetOperand(address, 0);
    const bool is_variable =
        LLVMIsAAllocaInst(address) && LLVMGetInstructionParent(address) == entry;
    if (!is_variable && !LLVMIsAArgument(address))
        return;
    if (is_variable && ir_is_promotable(address))
        address = home_of(self, address, found->variable);
    build_before(self, LLVMGetBasicBlockTerminator(entry));
    LLVMSetCurrentDebugLocation2(self->builder, NULL);
    build_mark(self, (debug_mark){MARK_VARIABLE, found->variable, found->expression}, address);
}

void mark_variables(lowering *self, LLVMValueRef function)
{
    if (!self->symbols->debug.has_variables)
        return;
    buffer declarations = {0};
    ir_take_declarations(function, &declarations);
    for (size_t i = 0; i < BUFFER_COUNT(&declarations, debug_declaration); i++)
        mark_variable(self, function, BUFFER_ITEMS(&declarations, debug_declaration) + i);
    self->is_out_of_memory |= declarations.failed;
    buffer_free(&declarations);
}

/* Clang inlines a few things itself. They count as the line that they were inlined at. */
static LLVMMetadataRef location_of(LLVMValueRef instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    while (location && LLVMDILocationGetInlinedAt(location))
        location = LLVMDILocationGetInlinedAt(location);
    return location;
}

/* A debugger stops at lines, and a mark for each column would double the translator's work. */
static bool is_same_line(LLVMMetadataRef a, LLVMMetadataRef b)
{
    return LLVMDILocationGetLine(a) == LLVMDILocationGetLine(b) &&
           LLVMDILocationGetScope(a) == LLVMDILocationGetScope(b);
}

static void mark_block(lowering *self, LLVMBasicBlockRef block)
{
    LLVMMetadataRef marked = NULL;
    EACH_LINKED (LLVMValueRef, instruction, LLVMGetFirstInstruction(block),
                 LLVMGetNextInstruction) {
        LLVMMetadataRef location = location_of(instruction);
        if (!location || LLVMIsAPHINode(instruction) || (marked && is_same_line(marked, location)))
            continue;
        build_before(self, instruction);
        build_mark(self, (debug_mark){.kind = MARK_LOCATION, .node = location}, NULL);
        marked = location;
    }
}

/* What describes the first function that `function` calls and that has a description, or NULL. */
static LLVMMetadataRef wrapped_by(LLVMValueRef function)
{
    EACH_INSTRUCTION (call, function) {
        LLVMValueRef callee = LLVMIsACallInst(call) ? LLVMGetCalledValue(call) : NULL;
        if (LLVMIsAFunction(callee) && !LLVMIsDeclaration(callee) && LLVMGetSubprogram(callee))
            return LLVMGetSubprogram(callee);
    }
    return NULL;
}

static void mark_function(lowering *self, LLVMValueRef function)
{
    LLVMMetadataRef own = LLVMGetSubprogram(function);
    LLVMMetadataRef node = own ? own : wrapped_by(function);
    if (!node)
        return;
    if (own) {
        EACH_BLOCK (block, function) {
            mark_block(self, block);
        }
    }
    build_before(self, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    build_mark(self, (debug_mark){.kind = own ? MARK_FUNCTION : MARK_WRAPPER, .node = node}, NULL);
}

void mark_locations(lowering *self)
{
    if (!self->symbols->debug.has_lines)
        return;
    /* The stand-ins so far are gone if types were replaced. */
    self->is_out_of_memory |= self->stand_in_numbers.failed;
    spirv_table_free(&self->stand_in_numbers);
    EACH_FUNCTION (function, self->module) {
        if (!LLVMIsDeclaration(function))
            mark_function(self, function);
    }
    LLVMStripModuleDebugInfo(self->module);
}
