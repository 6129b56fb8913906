/* Holds everything that will reach the translator against a list of what it can take. Anything else
 * would end the process or give a bad module, and is refused at its place in the source. */
#include "device/device.h"
#include "lower/pair.h"

#include <string.h>

/* SPIR-V's universal limits. */
enum {
    MOST_SWITCH_CASES = 16383,
    MOST_NESTING = 255,
    MOST_NAME_BYTES = 65535
};

typedef enum progress {
    UNCHECKED,
    UNDER_WAY,
    PASSED /* a struct counts on from here, by how deeply it nests */
} progress;

typedef struct checker {
    lowering *owner;
    LLVMValueRef place;
} checker;

#define REFUSE(self, ...) refuse((self)->owner, (self)->place, __VA_ARGS__)

static bool check_type(const checker *self, LLVMTypeRef type);

/* `name` may be NULL. */
static bool check_name(const checker *self, const char *name)
{
    return !name || strlen(name) <= MOST_NAME_BYTES ||
           REFUSE(self, "the name '%.40s...' is longer than SPIR-V's %d bytes", name,
                  MOST_NAME_BYTES);
}

/* In memory an integer may have any width, as a run of bit-fields does. */
static bool check_stored_type(const checker *self, LLVMTypeRef type)
{
    self->owner->has_unstorable_types |= is_odd_integer(type);
    return is_odd_integer(type) || check_type(self, type);
}

static bool check_pointer_type(const checker *self, LLVMTypeRef type)
{
    if (LLVMGetPointerAddressSpace(type) > SPACE_GENERIC)
        return REFUSE(self, "address space %u has no SPIR-V form",
                      LLVMGetPointerAddressSpace(type));
    return LLVMGetNumContainedTypes(type) == 0 || check_stored_type(self, LLVMGetElementType(type));
}

static bool check_struct_type(const checker *self, LLVMTypeRef type)
{
    const unsigned count = LLVMCountStructElementTypes(type);
    if (count > MOST_MEMBERS)
        return REFUSE(self, "a struct or initialiser has %u members, but SPIR-V allows %d", count,
                      MOST_MEMBERS);
    uintptr_t deepest = PASSED;
    for (unsigned i = 0; i < count; i++) {
        LLVMTypeRef member = LLVMStructGetTypeAtIndex(type, i);
        if (!check_stored_type(self, member))
            return false;
        if (*ir_map_slot(self->owner->checked, member) > deepest)
            deepest = *ir_map_slot(self->owner->checked, member);
    }
    *ir_map_slot(self->owner->checked, type) = deepest + 1;
    self->owner->has_unstorable_types |= is_padded_union(self->owner, type);
    if (deepest + 1 - PASSED > MOST_NESTING)
        return REFUSE(self, "SPIR-V allows structs to be nested at most %d deep", MOST_NESTING);
    return LLVMIsLiteralStruct(type) || check_name(self, LLVMGetStructName(type));
}

/* Of a function whose address is taken, or of a call that names none. Its parameters are checked
 * where values have those types. */
static bool check_function_type(const checker *self, LLVMTypeRef type)
{
    self->owner->symbols->has_function_pointers = true;
    return LLVMIsFunctionVarArg(type) ? REFUSE(self, "OpenCL C does not allow variadic functions")
                                      : check_type(self, LLVMGetReturnType(type));
}

static bool check_new_type(const checker *self, LLVMTypeRef type)
{
    const unsigned lanes = lane_count(type);
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
        self->owner->has_unstorable_types |= is_odd_integer(type);
        return LLVMGetIntTypeWidth(type) <= PAIR_BITS ||
               REFUSE(self, "this needs an integer of %u bits, but the widest has %d",
                      LLVMGetIntTypeWidth(type), PAIR_BITS);
    case LLVMVectorTypeKind:
        if (lanes != 2 && lanes != 3 && lanes != 4 && lanes != 8 && lanes != 16)
            return REFUSE(self, "a vector must have 2, 3, 4, 8 or 16 elements, not %u", lanes);
        if (is_odd_integer(lane_type(type)))
            return REFUSE(self, "the integers of a vector must have 8, 16, 32 or 64 bits");
        return check_type(self, LLVMGetElementType(type));
    case LLVMArrayTypeKind:
        self->owner->has_unstorable_types |= LLVMGetArrayLength(type) == 0;
        return check_type(self, LLVMGetElementType(type));
    case LLVMPointerTypeKind:
        return check_pointer_type(self, type);
    case LLVMStructTypeKind:
        return check_struct_type(self, type);
    case LLVMFunctionTypeKind:
        return self->owner->allows_function_pointers
                   ? check_function_type(self, type)
                   : REFUSE(self, "OpenCL C does not allow function pointers");
    case LLVMX86_FP80TypeKind:
    case LLVMFP128TypeKind:
    case LLVMPPC_FP128TypeKind:
    case LLVMBFloatTypeKind:
        return REFUSE(self, "SPIR-V has no floating-point types but half, float and double");
    default:
        return true;
    }
}

static bool check_type(const checker *self, LLVMTypeRef type)
{
    uintptr_t *state = ir_map_slot(self->owner->checked, type);
    if (*state != UNCHECKED)
        return true;
    *state = PASSED;
    return check_new_type(self, type);
}

static bool check_constant(const checker *self, LLVMValueRef constant);

static bool may_import(const lowering_target *target, LLVMValueRef global)
{
    return target->allows_imports || device_has_builtin(target->device, name_of(global));
}

static bool check_global(const checker *self, LLVMValueRef variable)
{
    if (LLVMIsDeclaration(variable) && !may_import(self->owner->target, variable))
        return REFUSE(self, "the variable '%s' is used but never defined", name_of(variable));
    if (space_of(variable) == SPACE_PRIVATE || space_of(variable) == SPACE_GENERIC ||
        LLVMIsThreadLocal(variable))
        return REFUSE(self, "the variable '%s' must be in the global or constant address space",
                      name_of(variable));
    return check_name(self, name_of(variable)) &&
           check_type(self, LLVMGlobalGetValueType(variable)) &&
           (LLVMIsDeclaration(variable) || check_constant(self, LLVMGetInitializer(variable)));
}

static bool check_expression(const checker *self, LLVMValueRef expression)
{
    LLVMValueRef first = LLVMGetOperand(expression, 0);
    switch (LLVMGetConstOpcode(expression)) {
    case LLVMGetElementPtr:
        return check_type(self, LLVMGetGEPSourceElementType(expression));
    case LLVMAddrSpaceCast:
        return spaces_convert(space_of(first), space_of(expression)) ||
               REFUSE(self, "an initialiser cannot cast between these address spaces");
    default:
        return true;
    }
}

static bool check_declaration(const checker *self, LLVMValueRef function);

static bool check_function_address(const checker *self, LLVMValueRef function)
{
    const lowering_target *target = self->owner->target;
    if (!check_type(self, LLVMGlobalGetValueType(function)))
        return false;
    if (!LLVMIsDeclaration(function)) {
        reach_function(self->owner, function);
        return true;
    }
    if (is_hidden(self->owner, function) || target->is_builtin(target->context, name_of(function)))
        return REFUSE(self, "a built-in function has no address; wrap it in a function");
    return check_declaration(self, function);
}

static bool check_new_constant(const checker *self, LLVMValueRef constant)
{
    LLVMValueRef base = constant;
    while (LLVMIsAConstantExpr(base))
        base = LLVMGetOperand(base, 0);
    if (LLVMIsAFunction(base) && is_block_kernel(base)) {
        reach_function(self->owner, base);
        return true;
    }
    if (LLVMIsAFunction(constant))
        return check_function_address(self, constant);
    if (LLVMIsABlockAddress(constant))
        return REFUSE(self, "the address of a label has no SPIR-V form");
    if (!check_type(self, LLVMTypeOf(constant)))
        return false;
    if (LLVMIsAGlobalVariable(constant))
        return check_global(self, constant);
    if (LLVMIsAConstantExpr(constant) && !check_expression(self, constant))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
        if (!check_constant(self, LLVMGetOperand(constant, (unsigned)i)))
            return false;
    return true;
}

static bool check_constant(const checker *self, LLVMValueRef constant)
{
    uintptr_t *state = ir_map_slot(self->owner->checked, constant);
    if (*state == UNDER_WAY)
        return REFUSE(self, "an initialiser that leads back to its own variable has no SPIR-V "
                            "form; set the pointer in a kernel");
    if (*state == PASSED)
        return true;
    *state = UNDER_WAY;
    const bool passed = check_new_constant(self, constant);
    *ir_map_slot(self->owner->checked, constant) = PASSED;
    return passed;
}

static bool check_operand(const checker *self, LLVMValueRef operand)
{
    switch (LLVMGetValueKind(operand)) {
    case LLVMInstructionValueKind:
    case LLVMArgumentValueKind:
    case LLVMBasicBlockValueKind:
        return true;
    case LLVMConstantIntValueKind:
    case LLVMConstantFPValueKind:
        return check_type(self, LLVMTypeOf(operand));
    default:
        return LLVMIsAConstant(operand) ? check_constant(self, operand)
                                        : REFUSE(self, "this operand has no SPIR-V form");
    }
}

static bool check_declaration(const checker *self, LLVMValueRef function)
{
    const lowering_target *target = self->owner->target;
    uintptr_t *state = ir_map_slot(self->owner->checked, function);
    if (*state == PASSED || LLVMGetIntrinsicID(function) || is_hidden(self->owner, function))
        return true;
    *state = PASSED;
    const char *name = name_of(function);
    if (target->in_library(target->context, name)) {
        const size_t kept = symbols_keep(self->owner->symbols, name);
        hide_name(self->owner, function, &(symbol){.kind = SYMBOL_IMPORT, .name = kept});
        return true;
    }
    if (starts_with(name, "__atomic_"))
        return REFUSE(
            self, "'%s' has no SPIR-V form; an atomic must be aligned, and of 32 or 64 bits", name);
    if (target->is_builtin(target->context, name))
        return true;
    if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
        return REFUSE(self, "OpenCL C does not allow variadic functions");
    return may_import(target, function) ||
           REFUSE(self, "the function '%s' is called but never defined", name);
}

static bool check_call(const checker *self, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (LLVMIsAInlineAsm(callee))
        return device_has_spirv_extension(self->owner->target->device,
                                          "SPV_INTEL_inline_assembly") ||
               REFUSE(self, "inline assembly has no SPIR-V form");
    if (!is_direct_call(call))
        return self->owner->allows_function_pointers
                   ? check_type(self, LLVMGetCalledFunctionType(call))
                   : REFUSE(self, "OpenCL C does not allow calls through function pointers");
    if (LLVMIsDeclaration(callee))
        return check_declaration(self, callee);
    reach_function(self->owner, callee);
    BUFFER_PUSH(&self->owner->calls, LLVMValueRef, call);
    return true;
}

static bool is_bool(LLVMTypeRef type)
{
    return lane_type(type) == LLVMInt1TypeInContext(LLVMGetTypeContext(type));
}

static bool check_operation(const checker *self, LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMCall:
        return check_call(self, instruction);
    case LLVMAlloca:
        if (LLVMGetOperand(instruction, 0) != word_constant(self->owner, 1))
            return REFUSE(self, "SPIR-V cannot allocate private memory at run time");
        return check_type(self, LLVMGetAllocatedType(instruction));
    case LLVMGetElementPtr:
        return check_type(self, LLVMGetGEPSourceElementType(instruction));
    case LLVMBitCast:
        if (is_aggregate(LLVMTypeOf(LLVMGetOperand(instruction, 0))))
            return REFUSE(self, "as_type takes a scalar or a vector, not a struct or a union");
        return (!is_bool(LLVMTypeOf(instruction)) &&
                !is_bool(LLVMTypeOf(LLVMGetOperand(instruction, 0)))) ||
               REFUSE(self, "a vector of bool has no SPIR-V form");
    case LLVMSwitch:
        return LLVMGetNumSuccessors(instruction) <= MOST_SWITCH_CASES + 1 ||
               REFUSE(self, "SPIR-V allows at most %d cases in a switch", MOST_SWITCH_CASES);
    case LLVMIndirectBr:
        return REFUSE(self, "a computed goto has no SPIR-V form");
    case LLVMCallBr:
        return REFUSE(self, "inline assembly has no SPIR-V form");
    case LLVMVAArg:
        return REFUSE(self, "OpenCL C does not allow variadic functions");
    case LLVMInvoke:
    case LLVMResume:
    case LLVMLandingPad:
        return REFUSE(self, "exceptions have no SPIR-V form");
    default:
        return true;
    }
}

static bool check_instruction(const checker *self, LLVMValueRef instruction)
{
    if (!check_operation(self, instruction) || !check_type(self, LLVMTypeOf(instruction)))
        return false;
    const int count = LLVMGetNumOperands(instruction) - (LLVMIsACallInst(instruction) != NULL);
    for (int i = 0; i < count; i++)
        if (!check_operand(self, LLVMGetOperand(instruction, (unsigned)i)))
            return false;
    return true;
}

static bool check_signature(const checker *self, LLVMValueRef function)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    if (LLVMIsFunctionVarArg(type))
        return REFUSE(self, "OpenCL C does not allow variadic functions");
    if (LLVMCountParams(function) > MOST_PARAMETERS)
        return REFUSE(self, "'%s' has %u parameters, but SPIR-V allows %d", name_of(function),
                      LLVMCountParams(function), MOST_PARAMETERS);
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        if (!check_type(self, LLVMTypeOf(LLVMGetParam(function, i))))
            return false;
    return check_name(self, name_of(function)) && check_type(self, LLVMGetReturnType(type));
}

/* One refusal a function is enough: the rest would mostly follow from it. */
void check_function(lowering *self, LLVMValueRef function)
{
    if (!check_signature(&(checker){self, function}, function))
        return;
    EACH_INSTRUCTION (instruction, function) {
        if (!check_instruction(&(checker){self, instruction}, instruction))
            return;
    }
}

void check_variable(lowering *self, LLVMValueRef variable)
{
    check_constant(&(checker){self, NULL}, variable);
}
