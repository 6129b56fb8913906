/* The state that the passes share, their helpers, and the passes in the order in which they run.
 * No pass asks a pointer what it points to, so all work with typed and with opaque pointers. */
#ifndef OCFE_LOWER_LOWERING_H
#define OCFE_LOWER_LOWERING_H

#include "cxx/ir_edit.h"
#include "cxx/ir_map.h"
#include "lower/lower.h"
#include "spirv/table.h"
#include "support/text.h"

#include <llvm-c/Core.h>

typedef enum address_space {
    SPACE_PRIVATE = 0,
    SPACE_GLOBAL = 1,
    SPACE_CONSTANT = 2,
    SPACE_LOCAL = 3,
    SPACE_GENERIC = 4,
    SPACE_INPUT = 7 /* the translator's, for built-in variables */
} address_space;

/* SPIR-V's limits. */
enum {
    MOST_CONSTITUENTS = 0xffff - 3,
    MOST_MEMBERS = 16383,
    MOST_PARAMETERS = 0xffff - 4
};

/* A function that a kernel or an export reaches. */
typedef struct reached_function {
    LLVMValueRef function;
    size_t first_call; /* its calls of defined functions, in `calls` */
    size_t end_call;
} reached_function;

typedef struct lowering {
    LLVMModuleRef module;
    LLVMContextRef context;
    LLVMBuilderRef builder;
    const lowering_target *target;
    symbol_table *symbols;
    size_t refusals;
    bool is_out_of_memory; /* of a buffer that a pass keeps for itself */
    bool has_unstorable_types;
    bool allows_function_pointers;

    buffer reached;          /* reached_function */
    buffer calls;            /* LLVMValueRef */
    ir_map *reached_numbers; /* function: its index in `reached` plus 1 */
    ir_map *checked;         /* type or constant: how far the check has come */
    ir_map *hidden;          /* function: whether it has its alias */
    ir_map *scratch;         /* for one pass over one function */
    buffer stand_ins;        /* LLVMValueRef */
    spirv_table stand_in_numbers;
    LLVMValueRef wide_division; /* made on first use */
} lowering;

/* The body may erase the item at hand, but no other. */
#define EACH_LINKED(type, item, first, next)                                                       \
    for (type item = (first), after_##item; (item) && (after_##item = next(item), true);           \
         (item) = after_##item)
#define EACH_FUNCTION(function, module)                                                            \
    EACH_LINKED (LLVMValueRef, function, LLVMGetFirstFunction(module), LLVMGetNextFunction)
#define EACH_VARIABLE(variable, module)                                                            \
    EACH_LINKED (LLVMValueRef, variable, LLVMGetFirstGlobal(module), LLVMGetNextGlobal)
#define EACH_BLOCK(block, function)                                                                \
    EACH_LINKED (LLVMBasicBlockRef, block, LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)
#define EACH_INSTRUCTION(instruction, function)                                                    \
    EACH_BLOCK (block_of_##instruction, function)                                                  \
        EACH_LINKED (LLVMValueRef, instruction, LLVMGetFirstInstruction(block_of_##instruction),   \
                     LLVMGetNextInstruction)
#define EACH_USE(use, value) EACH_LINKED (LLVMUseRef, use, LLVMGetFirstUse(value), LLVMGetNextUse)

/* helpers.c */

/* `place` is an instruction, a function, or NULL. Always false. */
__attribute__((format(printf, 3, 4))) bool refuse(lowering *self, LLVMValueRef place,
                                                  const char *format, ...);

const char *name_of(LLVMValueRef value);
bool is_kernel(LLVMValueRef function);
bool is_internal(LLVMValueRef global);
/* Whether it is the kernel that Clang wraps round a block for enqueue_kernel. */
bool is_block_kernel(LLVMValueRef function);
LLVMValueRef function_of(LLVMValueRef instruction);

/* A scalar counts as a vector of one lane. */
unsigned lane_count(LLVMTypeRef type);
LLVMTypeRef lane_type(LLVMTypeRef type);
LLVMTypeRef with_lane_type(LLVMTypeRef type, LLVMTypeRef lane);
unsigned space_of(LLVMValueRef pointer);
LLVMTypeRef pointer_in_space(LLVMTypeRef pointer_type, unsigned space);
bool is_aggregate(LLVMTypeRef type);
/* Whether it is an integer type of a width that SPIR-V lacks. */
bool is_odd_integer(LLVMTypeRef type);
/* Whether it is the type of an image, a sampler, an event or another of OpenCL's opaque objects. */
bool is_handle(LLVMTypeRef type);
/* Whether SPIR-V can cast between the two address spaces. */
bool spaces_convert(unsigned from, unsigned to);

/* `value` in every lane of an integer type. */
LLVMValueRef integer_constant(LLVMTypeRef type, uint64_t value);
LLVMValueRef word_constant(const lowering *self, uint32_t value);

/* The builder, set to insert before `instruction` and with its source position. */
LLVMBuilderRef build_before(const lowering *self, LLVMValueRef instruction);
/* The builder, set to insert after the variables that open `function`. */
LLVMBuilderRef build_at_start(const lowering *self, LLVMValueRef function);
/* The builder, set to fill `block`, with no source position. */
LLVMBuilderRef build_in(const lowering *self, LLVMBasicBlockRef block);
LLVMValueRef build_call(const lowering *self, LLVMValueRef function, LLVMValueRef *args,
                        unsigned count);
LLVMValueRef add_helper(const lowering *self, LLVMTypeRef result, LLVMTypeRef *parameters,
                        unsigned count);
/* A function of the same type that only calls `function`. */
LLVMValueRef add_wrapper(lowering *self, LLVMValueRef function);
/* `value` is NULL, or of type void, in a function that returns nothing. */
void build_return(const lowering *self, LLVMValueRef value);
/* If `user` loads from `old` or stores to it, makes it use `pointer` instead. */
bool redirect_access(LLVMValueRef user, LLVMValueRef old, LLVMValueRef pointer);
/* Erases `instruction`; `value` is NULL if nothing uses it. */
void replace(LLVMValueRef instruction, LLVMValueRef value);

/* stand_ins.c */

/* Gives a function its alias. */
void hide_name(lowering *self, LLVMValueRef function, const symbol *meaning);
bool is_hidden(const lowering *self, LLVMValueRef function);
/* Makes every call of a declared function stand for an instruction. */
void make_stand_in(lowering *self, LLVMValueRef function, recipe instruction);
/* Builds a call, of at most five arguments, that stands for an instruction. */
LLVMValueRef build_stand_in(lowering *self, recipe instruction, LLVMTypeRef result,
                            LLVMValueRef *args, unsigned count);
/* A copy of `value` that the translator cannot see through, as a `type`. */
LLVMValueRef build_copy(lowering *self, LLVMValueRef value, LLVMTypeRef type);
/* An instruction of OpenCL.std on all the arguments. */
recipe extended_recipe(uint32_t instruction);
/* An instruction on the first `count` arguments, as they are. */
recipe plain_recipe(SpvOp op, uint32_t count);
void recipe_append(recipe *instruction, recipe_step step, uint32_t value);

/* bit_fields.c */

/* Whether this load or store of an odd integer has fewer bytes than its carrier. */
bool is_ragged_access(LLVMValueRef instruction);
/* Does the part of such an access that is its `index`th 64 bits: stores `stored`, or loads. */
LLVMValueRef access_limb(const lowering *self, LLVMValueRef access, unsigned index,
                         LLVMValueRef stored);
/* Replaces the read or write of a bit-field, whose first operand has over 128 bits. */
void lower_wide_run(lowering *self, LLVMValueRef user);

/* storage.c, initialisers.c and odd_integers.c */

/* `type` is a struct type. */
bool is_padded_union(const lowering *self, LLVMTypeRef type);
/* From LLVM 17 on, the translator guesses what the pointers of such an array point to, unless the
 * array is a struct's member. It then aborts on the struct's initialiser, and mistypes the address
 * of the member. So the initialiser is repacked, and the address is reached by its offset in bytes.
 */
bool is_array_of_opaque_pointers(LLVMTypeRef type);
void lower_member_address(lowering *self, LLVMValueRef access);
/* Whether it is, or holds, an odd integer, an array of length zero or a padded union. */
bool is_unstorable(const lowering *self, LLVMTypeRef type);
/* The type that an odd integer of up to 128 bits has in memory and in calls. */
LLVMTypeRef carrier_of(LLVMTypeRef odd_integer);
LLVMValueRef constant_in_carrier(const lowering *self, LLVMValueRef constant);
/* A constant with the same bytes that SPIR-V can hold, which may be the same one. */
LLVMValueRef storable_constant(lowering *self, LLVMValueRef constant);

/* integer_functions.c */

/* Whether `result`, the wrapped sum, difference or product of the two, is not the true one. */
LLVMValueRef build_overflow_test(const lowering *self, LLVMOpcode op, bool is_signed,
                                 LLVMValueRef left, LLVMValueRef right, LLVMValueRef result);
/* What an instruction of OpenCL.std gives for the odd integers that `call` passes, or NULL. */
LLVMValueRef build_odd_function(lowering *self, LLVMValueRef call, uint32_t instruction);

/* math.c */

/* Makes a function of C's math library, such as tanf, stand for its instruction, if it has one. */
void lower_c_math_function(lowering *self, LLVMValueRef function);

/* function_pointers.c */

/* Whether the callee is a function, and has the type that the call gives it. */
bool is_direct_call(LLVMValueRef call);

/* captures.c, implicit_casts.c and results.c, for C++ */

void lower_captures(lowering *self, LLVMValueRef function);
void lower_implicit_casts(lowering *self, LLVMValueRef function);
void lower_results_in_place(lowering *self, LLVMValueRef function);

/* handles.c */

void lower_handle_comparison(lowering *self, LLVMValueRef comparison);

/* Over the module, first. */
void mark_globals(lowering *self);
void lower_globals(lowering *self);
void lower_null_pointers(const lowering *self);
void wrap_indirect_callees(lowering *self);
void lower_declarations(lowering *self);

/* Over each function that is reached. */
void mark_variables(lowering *self, LLVMValueRef function);
void order_blocks(lowering *self, LLVMValueRef function);
void promote_variables(lowering *self, LLVMValueRef function);
void fold_instructions(LLVMValueRef function);
void lower_control_flow(lowering *self, LLVMValueRef function);
void lower_function_addresses(lowering *self, LLVMValueRef function);
void lower_instructions(lowering *self, LLVMValueRef function);
void lower_intrinsic(lowering *self, LLVMValueRef call, LLVMValueRef intrinsic);
void lower_atomic_instruction(lowering *self, LLVMValueRef instruction);
void lower_odd_integers(lowering *self, LLVMValueRef function);
void remove_dead_instructions(LLVMValueRef function);
/* Also reaches all that the function or variable refers to. */
void check_function(lowering *self, LLVMValueRef function);
void check_variable(lowering *self, LLVMValueRef variable);

/* call_graph.c */
void reach_function(lowering *self, LLVMValueRef function);
void refuse_recursion(lowering *self);
void drop_unreached(lowering *self);

/* Over the module, last. */
void lower_builtins(lowering *self);
void lower_linkage(lowering *self);
void replace_unstorable_types(lowering *self);
void hide_tables(lowering *self);
void mark_locations(lowering *self);
kernel_facts read_kernel_facts(lowering *self, LLVMValueRef kernel);

#endif
