/* What stands for each sub-group instruction where the driver's own would be wrong. The functions
 * are in builtin_library/cl/emulated_sub_groups.cl. */
#include "builtin_library/library.h"
#include "reflect/features.h"
#include "support/text.h"
#include "workarounds/pass.h"

#include <ocfe/module.h>
#include <stdio.h>

typedef enum number_kind {
    UNSIGNED,
    SIGNED,
    REAL
} number_kind;

/* The instruction becomes a call, or only its operand passes through one. */
typedef struct emulation {
    const char *name; /* NULL: there is none */
    uint32_t operand; /* the word that holds the argument, if there is one */
    bool keeps_instruction;
    bool is_fold;
    number_kind kind;
} emulation;

static const char *name_of_query(SpvBuiltIn builtin)
{
    switch (builtin) {
    case SpvBuiltInSubgroupSize:
        return "size";
    case SpvBuiltInSubgroupMaxSize:
        return "width";
    case SpvBuiltInNumSubgroups:
    case SpvBuiltInNumEnqueuedSubgroups: /* PoCL's work-groups are all of one size */
        return "count";
    case SpvBuiltInSubgroupId:
        return "index";
    case SpvBuiltInSubgroupLocalInvocationId:
        return "lane";
    default:
        return NULL;
    }
}

static emulation fold(const char *name, number_kind kind)
{
    return (emulation){name, 5, .is_fold = true, .kind = kind};
}

static emulation emulation_of_collective(SpvOp op)
{
    switch (op) {
    case SpvOpGroupIAdd:
        return fold("add", UNSIGNED);
    case SpvOpGroupFAdd:
        return fold("add", REAL);
    case SpvOpGroupUMin:
        return fold("min", UNSIGNED);
    case SpvOpGroupSMin:
        return fold("min", SIGNED);
    case SpvOpGroupFMin:
        return fold("min", REAL);
    case SpvOpGroupUMax:
        return fold("max", UNSIGNED);
    case SpvOpGroupSMax:
        return fold("max", SIGNED);
    case SpvOpGroupFMax:
        return fold("max", REAL);
    case SpvOpGroupAll:
        return (emulation){.name = "all", .operand = 4};
    case SpvOpGroupAny:
        return (emulation){.name = "any", .operand = 4};
    case SpvOpGroupNonUniformBallot:
        return (emulation){.name = "ballot", .operand = 4};
    case SpvOpGroupBroadcast:
    case SpvOpGroupNonUniformBroadcast:
    case SpvOpGroupNonUniformShuffle:
        return (emulation){"source", 5, .keeps_instruction = true};
    case SpvOpGroupNonUniformShuffleXor:
        return (emulation){"partner", 5, .keeps_instruction = true};
    case SpvOpSubgroupShuffleINTEL:
        return (emulation){"source", 4, .keeps_instruction = true};
    case SpvOpSubgroupShuffleXorINTEL:
        return (emulation){"partner", 4, .keeps_instruction = true};
    default:
        return (emulation){0};
    }
}

static bool is_sub_group_instruction(const pass *self, const uint32_t *instruction)
{
    return (features_of_statement(&self->edit.module, instruction) & OCFE_FEATURE_SUB_GROUPS) != 0;
}

static emulation emulation_of(const pass *self, const uint32_t *instruction)
{
    if (spirv_is(instruction, SpvOpLoad))
        return (emulation){.name = name_of_query(builtin_of(self, instruction[3]))};
    if (spirv_is(instruction, SpvOpFunctionCall)) {
        const char *callee = spirv_name(&self->edit.notes, instruction[3]);
        return (emulation){.name = callee && starts_with(callee, PACE_SYMBOL) ? "pace" : NULL};
    }
    return is_sub_group_instruction(self, instruction)
               ? emulation_of_collective(spirv_op(instruction))
               : (emulation){0};
}

/* NULL unless the type is a scalar. */
static const char *spell_type(const uint32_t *type, number_kind kind)
{
    static const char *const names[][4] = {[UNSIGNED] = {"uchar", "ushort", "uint", "ulong"},
                                           [SIGNED] = {"char", "short", "int", "long"},
                                           [REAL] = {NULL, "half", "float", "double"}};
    if (spirv_is(type, SpvOpTypeBool))
        return "bool";
    for (unsigned i = 0; i < 4 && spirv_is(type, kind == REAL ? SpvOpTypeFloat : SpvOpTypeInt); i++)
        if (type[2] == 8U << i)
            return names[kind][i];
    return NULL;
}

sub_group_use sub_group_use_of(const pass *self, const uint32_t *instruction)
{
    const spirv_module *module = &self->edit.module;
    const emulation how = emulation_of(self, instruction);
    if (how.name) {
        const uint32_t *type = how.operand ? spirv_type_of(module, instruction[how.operand])
                                           : spirv_definition(module, instruction[1]);
        const bool is_known = !how.is_fold || instruction[4] <= SpvGroupOperationExclusiveScan;
        return is_known && spell_type(type, how.kind) ? SUB_GROUP_EMULABLE : SUB_GROUP_NOT_EMULABLE;
    }
    switch (spirv_op(instruction)) {
    case SpvOpControlBarrier:
    case SpvOpGroupNonUniformShuffleUp:
    case SpvOpGroupNonUniformShuffleDown:
        return SUB_GROUP_UNAFFECTED;
    case SpvOpLoad: {
        const SpvBuiltIn builtin = builtin_of(self, instruction[3]);
        return builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask
                   ? SUB_GROUP_NOT_EMULABLE
                   : SUB_GROUP_UNAFFECTED;
    }
    default:
        return is_sub_group_instruction(self, instruction) ? SUB_GROUP_NOT_EMULABLE
                                                           : SUB_GROUP_UNAFFECTED;
    }
}

void write_emulation(pass *self, buffer *out, const char *family, const uint32_t *original,
                     uint32_t *copy)
{
    static const char *const forms[] = {[SpvGroupOperationReduce] = "reduce_",
                                        [SpvGroupOperationInclusiveScan] = "inclusive_",
                                        [SpvGroupOperationExclusiveScan] = "exclusive_"};
    const emulation how = emulation_of(self, original);
    char name[sizeof "inclusive_add"];
    (void)snprintf(name, sizeof name, "%s%s", how.is_fold ? forms[original[4]] : "", how.name);
    library_call call = {.name = name, .result_type_id = copy[1], .result = copy[2]};
    const uint32_t *type = spirv_definition(&self->edit.module, copy[1]);
    if (how.operand) {
        type = spirv_type_of(&self->edit.module, original[how.operand]);
        call.argument_type_id = type[1];
        call.argument = copy[how.operand];
    }
    call.argument_type = spell_type(type, how.kind);
    call.result_type =
        spirv_is(original, SpvOpGroupNonUniformBallot) ? "uint4" : call.argument_type;
    if (how.keeps_instruction) {
        call.result_type_id = call.argument_type_id;
        call.result = copy[how.operand] = spirv_edit_new_id(&self->edit);
    }
    write_library_call(self, out, family, call);
    if (how.keeps_instruction)
        spirv_write_copy(out, copy);
}
