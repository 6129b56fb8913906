/* Rewrites the variables, aliases and function addresses that SPIR-V cannot hold as they are. */
#include "lower/lowering.h"

#include <string.h>

/* A variable like `old`, with its name, for the caller to put in its place. */
static LLVMValueRef add_successor(lowering *self, LLVMValueRef old, LLVMTypeRef type,
                                  unsigned space)
{
    buffer name = {0};
    buffer_append_text(&name, name_of(old));
    LLVMSetValueName2(old, "", 0);
    LLVMValueRef variable =
        LLVMAddGlobalInAddressSpace(self->module, type, buffer_text(&name), space);
    LLVMSetLinkage(variable, LLVMGetLinkage(old));
    LLVMSetGlobalConstant(variable, LLVMIsGlobalConstant(old));
    LLVMSetAlignment(variable, LLVMGetAlignment(old));
    buffer_free(&name);
    return variable;
}

static void retype_variable(lowering *self, LLVMValueRef old, LLVMTypeRef type,
                            LLVMValueRef initialiser)
{
    LLVMValueRef variable = add_successor(self, old, type, space_of(old));
    LLVMSetInitializer(variable, initialiser);
    LLVMReplaceAllUsesWith(old, LLVMConstBitCast(variable, LLVMTypeOf(old)));
    ir_erase_global(old);
}

/* The same step from another base, if `user` is a cast or an element pointer; else NULL. */
static LLVMValueRef rebase(lowering *self, LLVMValueRef user, LLVMValueRef base)
{
    if (LLVMGetConstOpcode(user) == LLVMBitCast)
        return LLVMConstBitCast(base, pointer_in_space(LLVMTypeOf(user), space_of(base)));
    if (LLVMGetConstOpcode(user) != LLVMGetElementPtr)
        return NULL;
    buffer indices = {0};
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(user); i++)
        BUFFER_PUSH(&indices, LLVMValueRef, LLVMGetOperand(user, i));
    LLVMValueRef element =
        LLVMConstGEP2(LLVMGetGEPSourceElementType(user), base, BUFFER_ITEMS(&indices, LLVMValueRef),
                      (unsigned)BUFFER_COUNT(&indices, LLVMValueRef));
    self->is_out_of_memory |= indices.failed;
    buffer_free(&indices);
    return element;
}

/* Gives the users of the address `old` one in another address space. Those that cannot take it keep
 * the old one, for the check to refuse. */
static void move_users(lowering *self, LLVMValueRef old, LLVMValueRef moved)
{
    EACH_USE (use, old) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAMemCpyInst(user) && LLVMGetOperand(user, 1) == old) {
            LLVMBuildMemCpy(build_before(self, user), LLVMGetOperand(user, 0), 1, moved, 1,
                            LLVMGetOperand(user, 2));
            replace(user, NULL);
        } else if (LLVMIsAConstantExpr(user)) {
            LLVMValueRef rebased = rebase(self, user, moved);
            if (rebased)
                move_users(self, user, rebased);
            else
                LLVMReplaceAllUsesWith(user, LLVMConstPointerCast(moved, LLVMTypeOf(user)));
        } else if (space_of(moved) == SPACE_GLOBAL) {
            redirect_access(user, old, moved);
        }
    }
}

/* Clang leaves some variables in no address space: the constant part of an initialiser, which is
 * only copied from; a compound literal at file scope; and C++'s guards, temporaries and anonymous
 * unions. */
static void give_address_space(lowering *self, LLVMValueRef old)
{
    const bool is_written =
        starts_with(name_of(old), ".compoundliteral") || starts_with(name_of(old), "_Z");
    LLVMValueRef variable = add_successor(self, old, LLVMGlobalGetValueType(old),
                                          is_written ? SPACE_GLOBAL : SPACE_CONSTANT);
    LLVMSetInitializer(variable, LLVMGetInitializer(old));
    move_users(self, old, variable);
    if (!ir_is_used(old))
        ir_erase_global(old);
}

/* NULL if only constants use it. */
static LLVMValueRef first_using_instruction(LLVMValueRef value)
{
    EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAConstantExpr(user))
            user = first_using_instruction(user);
        if (LLVMIsAInstruction(user))
            return user;
    }
    return NULL;
}

/* Clang 15 to 22 read a virtual table through a pointer to private memory. */
static void refuse_virtual_table(lowering *self, LLVMValueRef table)
{
    LLVMValueRef constructor = first_using_instruction(table);
    if (constructor)
        refuse(self, constructor, "a class with a virtual base cannot be constructed on a device");
}

static void lower_variable(lowering *self, LLVMValueRef variable)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(variable);
    LLVMValueRef initialiser = LLVMGetInitializer(variable);
    /* The translator would take it for a built-in variable. */
    if (initialiser && starts_with(name_of(variable), "__spirv_"))
        LLVMSetValueName2(variable, "", 0);
    if (LLVMGetLinkage(variable) == LLVMAppendingLinkage) {
        /* LLVM's own lists, for attributes such as `used` and `annotate`. */
        if (starts_with(name_of(variable), "llvm.global_"))
            refuse(self, LLVMIsAFunction(LLVMGetOperand(LLVMGetOperand(initialiser, 0), 1)),
                   "constructor and destructor functions are not supported");
        ir_erase_global(variable);
    } else if (initialiser) {
        LLVMValueRef storable = storable_constant(self, initialiser);
        if (storable != initialiser)
            retype_variable(self, variable, LLVMTypeOf(storable), storable);
    } else if (LLVMGetTypeKind(type) == LLVMArrayTypeKind && LLVMGetArrayLength(type) == 0) {
        /* The linker lets an import of one element stand for an array of any length. */
        retype_variable(self, variable, LLVMArrayType(LLVMGetElementType(type), 1), NULL);
    }
}

/* A block holds the address of its function, but is always called directly. */
static void forget_address(LLVMValueRef function)
{
    EACH_USE (use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAConstantExpr(user))
            LLVMReplaceAllUsesWith(user, LLVMConstNull(LLVMTypeOf(user)));
    }
}

void lower_globals(lowering *self)
{
    size_t assembly_length = 0;
    LLVMGetModuleInlineAsm(self->module, &assembly_length);
    if (assembly_length)
        refuse(self, NULL, "inline assembly has no SPIR-V form");
    EACH_LINKED (LLVMValueRef, alias, LLVMGetFirstGlobalAlias(self->module),
                 LLVMGetNextGlobalAlias) {
        LLVMReplaceAllUsesWith(alias, LLVMAliasGetAliasee(alias));
        ir_erase_global(alias);
    }
    EACH_VARIABLE (variable, self->module) {
        if (starts_with(name_of(variable), "_ZTV"))
            refuse_virtual_table(self, variable);
        else if (space_of(variable) == SPACE_PRIVATE &&
                 (is_internal(variable) || LLVMGetLinkage(variable) == LLVMLinkOnceODRLinkage))
            give_address_space(self, variable);
    }
    EACH_VARIABLE (variable, self->module) {
        lower_variable(self, variable);
    }
    EACH_FUNCTION (function, self->module) {
        if (!is_kernel(function) && strstr(name_of(function), "_block_invoke"))
            forget_address(function);
    }
}
