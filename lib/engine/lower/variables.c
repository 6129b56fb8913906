/* Turns private variables into values, which halves what the translator is given. */
#include "lower/lowering.h"

enum {
    MANY_BLOCKS = 256,
    FEW_ACCESSES = 32,
    /* How many blocks the search for phis may visit for each block of a long function. */
    VISITS_PER_BLOCK = 64
};

typedef struct lifetime {
    size_t accesses, stores;
    uintptr_t first_block, last_block; /* by their places in the function, from 1 */
} lifetime;

typedef struct function_size {
    size_t blocks;
    size_t budget; /* of visits to blocks */
    bool has_wide_switch;
} function_size;

/* Numbers the blocks of a long function in `scratch`. */
static function_size measure(lowering *self, LLVMValueRef function)
{
    function_size size = {.blocks = LLVMCountBasicBlocks(function)};
    if (size.blocks <= MANY_BLOCKS)
        return size;
    size.budget = VISITS_PER_BLOCK * size.blocks;
    ir_map_clear(self->scratch);
    uintptr_t place = 0;
    EACH_BLOCK (block, function) {
        *ir_map_slot(self->scratch, block) = ++place;
        size.has_wide_switch |=
            LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block)) > MANY_BLOCKS;
    }
    return size;
}

static lifetime lifetime_of(const lowering *self, LLVMValueRef variable)
{
    lifetime life = {.first_block = UINTPTR_MAX};
    EACH_USE (use, variable) {
        LLVMValueRef user = LLVMGetUser(use);
        const uintptr_t block = *ir_map_slot(self->scratch, LLVMGetInstructionParent(user));
        life.accesses++;
        life.stores += LLVMIsAStoreInst(user) != NULL;
        life.first_block = block < life.first_block ? block : life.first_block;
        life.last_block = block > life.last_block ? block : life.last_block;
    }
    return life;
}

/* Drivers cannot follow an image, a sampler or an event through memory. */
static bool may_stay_in_memory(LLVMValueRef variable)
{
    return !is_handle(LLVMGetAllocatedType(variable));
}

/* To place the phis of a variable, mem2reg walks all the blocks that follow it, which is quadratic
 * in a long function. There, a variable with few accesses is promoted by itself, at a cost that
 * follows its live range. So is any other if a switch is wide, since mem2reg counts its cases again
 * for each of them. Once the budget is spent, long-lived ones are left for the driver.
 * Gives whether the variable is still for mem2reg. */
static bool promote_in_long_function(const lowering *self, LLVMValueRef variable,
                                     function_size *size)
{
    const lifetime life = lifetime_of(self, variable);
    if (life.stores <= 1 || life.first_block == life.last_block)
        return true;
    const bool goes_alone = life.accesses <= FEW_ACCESSES || size->has_wide_switch;
    const size_t cost = goes_alone ? life.last_block - life.first_block : size->blocks;
    if (cost > VISITS_PER_BLOCK * life.accesses) {
        if (cost > size->budget)
            return !may_stay_in_memory(variable);
        size->budget -= cost;
    }
    if (goes_alone)
        ir_promote_variable(variable);
    return !goes_alone;
}

void promote_variables(lowering *self, LLVMValueRef function)
{
    function_size size = measure(self, function);
    buffer variables = {0};
    for (LLVMValueRef variable = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
         LLVMIsAAllocaInst(variable); variable = LLVMGetNextInstruction(variable)) {
        if (ir_is_promotable(variable) &&
            (size.blocks <= MANY_BLOCKS || promote_in_long_function(self, variable, &size)))
            BUFFER_PUSH(&variables, LLVMValueRef, variable);
    }
    ir_promote_variables(BUFFER_ITEMS(&variables, LLVMValueRef),
                         BUFFER_COUNT(&variables, LLVMValueRef));
    self->is_out_of_memory |= variables.failed;
    buffer_free(&variables);
}
