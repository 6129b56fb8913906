/* Small questions about IR, ways to build it, and refusals with their source positions. */
#include "lower/lowering.h"
#include "lower/quoted_symbols.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum {
    MOST_LANES = 16,
    MOST_STEPS_TO_A_LINE = 8
};

/* Variables and phis have no line of their own, so a user or the function lends one. */
static LLVMValueRef nearest_with_line(LLVMValueRef place)
{
    if (!LLVMIsAInstruction(place))
        return place;
    LLVMValueRef user = place;
    for (int step = 0; step < MOST_STEPS_TO_A_LINE && user; step++) {
        if (LLVMGetDebugLocLine(user))
            return user;
        LLVMUseRef use = LLVMGetFirstUse(user);
        user = use ? LLVMGetUser(use) : NULL;
    }
    return function_of(place);
}

bool refuse(lowering *self, LLVMValueRef place, const char *format, ...)
{
    buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    demangle_quoted_symbols(&message);

    buffer file = {0};
    ocfe_position position = {0};
    place = place ? nearest_with_line(place) : NULL;
    if (place && LLVMGetDebugLocLine(place)) {
        unsigned length = 0;
        const char *name = LLVMGetDebugLocFilename(place, &length);
        buffer_append(&file, name, length);
        const unsigned column = LLVMGetDebugLocColumn(place);
        position =
            (ocfe_position){buffer_text(&file), LLVMGetDebugLocLine(place), column ? column : 1};
    }
    self->target->refuse(self->target->context, &position, buffer_text(&message));
    self->refusals++;
    buffer_free(&file);
    buffer_free(&message);
    return false;
}

const char *name_of(LLVMValueRef value)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

bool is_kernel(LLVMValueRef function)
{
    return LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv;
}

bool is_internal(LLVMValueRef global)
{
    const LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage ||
           linkage == LLVMAvailableExternallyLinkage;
}

bool is_block_kernel(LLVMValueRef function)
{
    LLVMUseRef use = is_kernel(function) ? LLVMGetFirstUse(function) : NULL;
    return use && LLVMIsAConstantExpr(LLVMGetUser(use)) &&
           strstr(name_of(function), "_block_invoke");
}

LLVMValueRef function_of(LLVMValueRef instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

unsigned lane_count(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
}

LLVMTypeRef lane_type(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

LLVMTypeRef with_lane_type(LLVMTypeRef type, LLVMTypeRef lane)
{
    return lane_type(type) == type ? lane : LLVMVectorType(lane, lane_count(type));
}

unsigned space_of(LLVMValueRef pointer)
{
    return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
}

LLVMTypeRef pointer_in_space(LLVMTypeRef pointer_type, unsigned space)
{
    return LLVMGetNumContainedTypes(pointer_type)
               ? LLVMPointerType(LLVMGetElementType(pointer_type), space)
               : LLVMPointerTypeInContext(LLVMGetTypeContext(pointer_type), space);
}

bool is_aggregate(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind ||
           LLVMGetTypeKind(type) == LLVMStructTypeKind;
}

bool is_odd_integer(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind)
        return false;
    const unsigned width = LLVMGetIntTypeWidth(type);
    return width != 32 && width != 64 && width != 1 && width != 8 && width != 16;
}

/* In LLVM 15 it is a pointer to a struct with a known name, and later a kind of type of its own. */
bool is_handle(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMPointerTypeKind)
        return LLVMGetTypeKind(type) > LLVMX86_AMXTypeKind;
    LLVMTypeRef pointee = LLVMGetNumContainedTypes(type) ? LLVMGetElementType(type) : type;
    const char *name = LLVMGetTypeKind(pointee) == LLVMStructTypeKind && LLVMIsOpaqueStruct(pointee)
                           ? LLVMGetStructName(pointee)
                           : NULL;
    return name && starts_with(name, "opencl.");
}

bool spaces_convert(unsigned from, unsigned to)
{
    const unsigned named = from == SPACE_GENERIC ? to : from;
    return (from == SPACE_GENERIC || to == SPACE_GENERIC) &&
           (named == SPACE_PRIVATE || named == SPACE_GLOBAL || named == SPACE_LOCAL);
}

LLVMValueRef integer_constant(LLVMTypeRef type, uint64_t value)
{
    const unsigned width = LLVMGetIntTypeWidth(lane_type(type));
    const uint64_t bits = width < 64 ? value & ((UINT64_C(1) << width) - 1) : value;
    LLVMValueRef lane = LLVMConstInt(lane_type(type), bits, false);
    if (lane_type(type) == type)
        return lane;
    /* A longer vector is refused later, whatever its value. */
    if (lane_count(type) > MOST_LANES)
        return LLVMGetUndef(type);
    LLVMValueRef lanes[MOST_LANES];
    for (unsigned i = 0; i < lane_count(type); i++)
        lanes[i] = lane;
    return LLVMConstVector(lanes, lane_count(type));
}

LLVMValueRef word_constant(const lowering *self, uint32_t value)
{
    return LLVMConstInt(LLVMInt32TypeInContext(self->context), value, false);
}

LLVMBuilderRef build_before(const lowering *self, LLVMValueRef instruction)
{
    LLVMPositionBuilderBefore(self->builder, instruction);
    LLVMSetCurrentDebugLocation2(self->builder, LLVMInstructionGetDebugLoc(instruction));
    return self->builder;
}

LLVMBuilderRef build_at_start(const lowering *self, LLVMValueRef function)
{
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    while (LLVMIsAAllocaInst(first))
        first = LLVMGetNextInstruction(first);
    return build_before(self, first);
}

LLVMBuilderRef build_in(const lowering *self, LLVMBasicBlockRef block)
{
    LLVMPositionBuilderAtEnd(self->builder, block);
    LLVMSetCurrentDebugLocation2(self->builder, NULL);
    return self->builder;
}

LLVMValueRef build_call(const lowering *self, LLVMValueRef function, LLVMValueRef *args,
                        unsigned count)
{
    LLVMValueRef call =
        LLVMBuildCall2(self->builder, LLVMGlobalGetValueType(function), function, args, count, "");
    LLVMSetInstructionCallConv(call, LLVMSPIRFUNCCallConv);
    return call;
}

LLVMValueRef add_helper(const lowering *self, LLVMTypeRef result, LLVMTypeRef *parameters,
                        unsigned count)
{
    LLVMValueRef helper =
        LLVMAddFunction(self->module, "", LLVMFunctionType(result, parameters, count, false));
    LLVMSetFunctionCallConv(helper, LLVMSPIRFUNCCallConv);
    LLVMSetLinkage(helper, LLVMInternalLinkage);
    return helper;
}

LLVMValueRef add_wrapper(lowering *self, LLVMValueRef function)
{
    LLVMValueRef wrapper = LLVMAddFunction(self->module, "", LLVMGlobalGetValueType(function));
    LLVMSetFunctionCallConv(wrapper, LLVMSPIRFUNCCallConv);
    ir_copy_attributes(wrapper, function);
    buffer parameters = {0};
    EACH_LINKED (LLVMValueRef, parameter, LLVMGetFirstParam(wrapper), LLVMGetNextParam) {
        BUFFER_PUSH(&parameters, LLVMValueRef, parameter);
    }
    build_in(self, LLVMAppendBasicBlockInContext(self->context, wrapper, ""));
    LLVMValueRef call = build_call(self, function, BUFFER_ITEMS(&parameters, LLVMValueRef),
                                   (unsigned)BUFFER_COUNT(&parameters, LLVMValueRef));
    build_return(self, call);
    self->is_out_of_memory |= parameters.failed;
    buffer_free(&parameters);
    return wrapper;
}

void build_return(const lowering *self, LLVMValueRef value)
{
    if (value && LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMVoidTypeKind)
        LLVMBuildRet(self->builder, value);
    else
        LLVMBuildRetVoid(self->builder);
}

bool redirect_access(LLVMValueRef user, LLVMValueRef old, LLVMValueRef pointer)
{
    const unsigned operand = LLVMIsAStoreInst(user) != NULL;
    const bool is_access =
        (operand || LLVMIsALoadInst(user)) && LLVMGetOperand(user, operand) == old;
    if (is_access)
        LLVMSetOperand(user, operand, pointer);
    return is_access;
}

void replace(LLVMValueRef instruction, LLVMValueRef value)
{
    if (value)
        LLVMReplaceAllUsesWith(instruction, value);
    LLVMInstructionEraseFromParent(instruction);
}
