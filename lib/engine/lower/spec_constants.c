/* Specialisation constants. The translator would make a new one of each call, and abort on an
 * argument that is no constant. So each id gets one stand-in. */
#include "lower/builtins.h"

#include <string.h>

#define SCALAR "__spirv_SpecConstant"

enum {
    /* In 1.0, only shaders have them. */
    SPEC_CONSTANT_VERSION = 110
};

/* The source may have declared it with any parameters, or without `overloadable`. */
static bool has_name(LLVMValueRef function, const char *plain, const char *mangled)
{
    return LLVMIsAFunction(function) && LLVMIsDeclaration(function) &&
           (starts_with(name_of(function), mangled) || strcmp(name_of(function), plain) == 0);
}

bool gives_spec_constant(LLVMValueRef function)
{
    return has_name(function, SCALAR, "_Z20" SCALAR);
}

/* Clang leaves a variable in constant memory to be loaded, unless it is also `const`. */
static LLVMValueRef known_value(LLVMValueRef value)
{
    LLVMValueRef variable = LLVMIsALoadInst(value) ? LLVMGetOperand(value, 0) : NULL;
    if (!LLVMIsAGlobalVariable(variable) || !LLVMIsGlobalConstant(variable) ||
        LLVMIsDeclaration(variable) || LLVMGlobalGetValueType(variable) != LLVMTypeOf(value))
        return value;
    return LLVMGetInitializer(variable);
}

static uint64_t bits_of(const lowering *self, LLVMValueRef number)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(number));
    const unsigned width = kind == LLVMHalfTypeKind ? 16 : kind == LLVMFloatTypeKind ? 32 : 64;
    return LLVMConstIntGetZExtValue(
        kind == LLVMIntegerTypeKind
            ? number
            : LLVMConstBitCast(number, LLVMIntTypeInContext(self->context, width)));
}

static bool is_scalar(LLVMTypeRef type)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind ||
           (kind == LLVMIntegerTypeKind && !is_odd_integer(type));
}

/* `scratch` maps each id, as an IR constant, to its default. */
static bool lower_scalar(lowering *self, LLVMValueRef call)
{
    LLVMTypeRef type = LLVMTypeOf(call);
    if (LLVMGetNumArgOperands(call) != 2 || LLVMTypeOf(LLVMGetOperand(call, 1)) != type ||
        !is_scalar(type))
        return refuse(self, call, "'" SCALAR "' takes an id and a scalar, and gives that type");
    LLVMValueRef given_id = known_value(LLVMGetOperand(call, 0));
    LLVMValueRef value = known_value(LLVMGetOperand(call, 1));
    if (!LLVMIsAConstantInt(given_id))
        return refuse(self, call, "the id of a specialisation constant must be a constant");
    if (!LLVMIsAConstantInt(value) && !LLVMIsAConstantFP(value))
        return refuse(self, call, "the default of a specialisation constant must be a constant");
    if (!target_spirv_version(self->target, SPEC_CONSTANT_VERSION))
        return refuse(self, call,
                      "a specialisation constant needs SPIR-V 1.1 or later, which the "
                      "device or the limit on the version rules out");

    const uint32_t id = (uint32_t)LLVMConstIntGetZExtValue(given_id);
    uintptr_t *earlier = ir_map_slot(self->scratch, word_constant(self, id));
    if (*earlier && (LLVMValueRef)*earlier != value)
        return refuse(self, call, "the specialisation constant %u has another %s elsewhere", id,
                      LLVMTypeOf((LLVMValueRef)*earlier) == type ? "default" : "type");
    *earlier = (uintptr_t)value;

    const uint64_t bits = bits_of(self, value);
    const recipe constant = {SpvOpSpecConstant, SPEC_CONSTANT_VERSION,
                             .operands = {{USE_LITERAL, id},
                                          {USE_LITERAL, (uint32_t)bits},
                                          {USE_LITERAL, (uint32_t)(bits >> 32)}}};
    build_before(self, call);
    replace(call, build_stand_in(self, constant, type, NULL, 0));
    return true;
}

/* The translator's way to gather them, which it can follow only to constants of its own making. */
static void lower_composite(lowering *self, LLVMValueRef call)
{
    LLVMTypeRef type = LLVMTypeOf(call);
    LLVMBuilderRef builder = build_before(self, call);
    LLVMValueRef vector = LLVMGetUndef(type);
    for (unsigned i = 0; i < lane_count(type); i++) {
        if (LLVMGetTypeKind(type) != LLVMVectorTypeKind ||
            LLVMGetNumArgOperands(call) != lane_count(type) ||
            LLVMTypeOf(LLVMGetOperand(call, i)) != lane_type(type)) {
            refuse(self, call, "'" SCALAR "Composite' takes the lanes of a vector");
            return;
        }
        vector = LLVMBuildInsertElement(builder, vector, LLVMGetOperand(call, i),
                                        word_constant(self, i), "");
    }
    replace(call, vector);
}

static bool gives_composite(LLVMValueRef function)
{
    return has_name(function, SCALAR "Composite", "_Z29" SCALAR "Composite");
}

void lower_spec_constants(lowering *self)
{
    bool has_any = false;
    EACH_FUNCTION (function, self->module) {
        has_any |= gives_spec_constant(function) || gives_composite(function);
    }
    if (!has_any)
        return;
    ir_map_clear(self->scratch);
    EACH_FUNCTION (function, self->module) {
        EACH_INSTRUCTION (instruction, function) {
            LLVMValueRef callee =
                LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
            if (gives_spec_constant(callee))
                lower_scalar(self, instruction);
            else if (gives_composite(callee))
                lower_composite(self, instruction);
        }
    }
}
