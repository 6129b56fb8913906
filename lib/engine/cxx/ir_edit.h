/* Changes to LLVM IR that LLVM-C lacks, or offers only through a costly pass pipeline. */
#ifndef OCFE_CXX_IR_EDIT_H
#define OCFE_CXX_IR_EDIT_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* Whether a private variable is only loaded and stored whole. */
bool ir_is_promotable(LLVMValueRef variable);
/* mem2reg, for promotable variables of one function. */
void ir_promote_variables(LLVMValueRef *variables, size_t count);
/* The same for one of them, in time that follows its live range. */
void ir_promote_variable(LLVMValueRef variable);

void ir_remove_unreachable_blocks(LLVMValueRef function);
/* Does nothing unless the two blocks are each other's only neighbour. */
void ir_merge_into_predecessor(LLVMBasicBlockRef block);
/* Leads all the edges from `terminator` to its successor `index` through one new block. */
void ir_join_edges(LLVMValueRef terminator, unsigned index);

/* The value that leads a switch to its successor `index`. From LLVM 22, it is no operand. */
LLVMValueRef ir_case_value(LLVMValueRef choice, unsigned index);
void ir_set_case_value(LLVMValueRef choice, unsigned index, LLVMValueRef value);

/* Erases `instruction` and the rest of its block, which then ends in `unreachable`. */
void ir_cut_block(LLVMValueRef instruction);

/* The constant that an instruction with constant operands gives, or NULL. */
LLVMValueRef ir_fold(LLVMValueRef instruction);
/* A constant expression worked out as far as the data layout allows. */
LLVMValueRef ir_fold_expression(LLVMModuleRef module, LLVMValueRef expression);
/* The packed bytes of an array or vector of plain numbers; NULL for any other constant. */
const char *ir_numbers(LLVMValueRef constant, size_t *bytes);
bool ir_is_dead(LLVMValueRef instruction);
/* An instruction, not yet in any block, that does what a constant expression does. */
LLVMValueRef ir_expression_as_instruction(LLVMValueRef expression);

/* Deletes a function's body or a variable's initialiser. */
void ir_drop_definition(LLVMValueRef global);
/* Deletes a function, variable or alias that only unused constants refer to. */
void ir_erase_global(LLVMValueRef global);
bool ir_is_used(LLVMValueRef global);
void ir_copy_attributes(LLVMValueRef to_function, LLVMValueRef from_function);

/* Gives every value the type that `map` names for its own, and so replaces every function and
 * variable. No instruction may depend on a difference between the two. */
typedef LLVMTypeRef (*ir_type_map)(void *context, LLVMTypeRef type);
void ir_replace_types(LLVMModuleRef module, ir_type_map map, void *context);

LLVM_C_EXTERN_C_END

#endif
