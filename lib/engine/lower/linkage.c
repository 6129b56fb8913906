/* Decides what is an entry point, an export, an import or internal, and notes that in the symbols.
 * To the translator they are all plain functions, so it adds no wrapper to each kernel.
 *
 * The linker wraps called kernels too, for other compilers' objects. But most builds never link,
 * and an object must be a valid module by itself. */
#include "device/device.h"
#include "lower/lowering.h"

#include <llvm-c/DebugInfo.h>

/* Whether it is a definition that another object's may replace. */
static bool is_weak(const lowering *self, LLVMValueRef global)
{
    const LLVMLinkage linkage = LLVMGetLinkage(global);
    return self->target->is_object &&
           (linkage == LLVMWeakAnyLinkage || linkage == LLVMWeakODRLinkage ||
            linkage == LLVMLinkOnceAnyLinkage || linkage == LLVMLinkOnceODRLinkage);
}

static void hide_as(lowering *self, LLVMValueRef function, symbol_kind kind, const char *name)
{
    if (kind == SYMBOL_EXPORT && is_weak(self, function))
        kind = SYMBOL_WEAK;
    hide_name(self, function, &(symbol){.kind = kind, .name = symbols_keep(self->symbols, name)});
}

static void make_plain_function(LLVMValueRef function)
{
    LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    EACH_USE (use, function) {
        if (LLVMIsACallInst(LLVMGetUser(use)))
            LLVMSetInstructionCallConv(LLVMGetUser(use), LLVMSPIRFUNCCallConv);
    }
    LLVMMetadataRef lines = LLVMGetSubprogram(function);
    LLVMGlobalClearMetadata(function);
    if (lines)
        LLVMSetSubprogram(function, lines);
}

/* An entry point may not be called, so a kernel that is, or may be, gets a wrapper for one. */
static void link_kernel(lowering *self, LLVMValueRef kernel)
{
    const symbol entry = {.kind = SYMBOL_KERNEL,
                          .name = symbols_keep(self->symbols, name_of(kernel)),
                          .kernel = read_kernel_facts(self, kernel)};
    const bool is_export = self->target->is_object;
    make_plain_function(kernel);
    if (is_export || ir_is_used(kernel)) {
        hide_as(self, kernel, is_export ? SYMBOL_EXPORT : SYMBOL_INTERNAL,
                is_export ? name_of(kernel) : "");
        kernel = add_wrapper(self, kernel);
    }
    hide_name(self, kernel, &entry);
}

static void link_function(lowering *self, LLVMValueRef function)
{
    const lowering_target *target = self->target;
    const char *name = name_of(function);
    if (LLVMIsDeclaration(function)) {
        if (LLVMGetIntrinsicID(function) || (target->is_builtin(target->context, name) &&
                                             !device_extension_defines(target->device, name)))
            return;
        make_plain_function(function);
        LLVMSetLinkage(function, LLVMExternalLinkage);
        hide_as(self, function, SYMBOL_IMPORT, name);
    } else if (target->is_object && !is_internal(function)) {
        hide_as(self, function, SYMBOL_EXPORT, name);
    } else {
        /* Drivers could take a mangled name for a built-in's, or a kernel's for the kernel. */
        hide_as(self, function, SYMBOL_INTERNAL, name[0] == '_' ? "" : name);
    }
}

void lower_linkage(lowering *self)
{
    EACH_FUNCTION (function, self->module) {
        if (!LLVMIsDeclaration(function) && is_kernel(function) && !is_block_kernel(function))
            link_kernel(self, function);
    }
    EACH_FUNCTION (function, self->module) {
        if (LLVMIsDeclaration(function) && !ir_is_used(function)) {
            ir_erase_global(function);
        } else if (!is_block_kernel(function)) {
            if (!is_hidden(self, function))
                link_function(self, function);
            /* The translator declares the extension for weak symbols only if it sees one, and
             * leaves out an internal function that nothing calls. */
            if (is_weak(self, function))
                LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
            else if (!ir_is_used(function))
                LLVMSetLinkage(function, LLVMExternalLinkage);
            else if (!LLVMIsDeclaration(function))
                LLVMSetLinkage(function, LLVMInternalLinkage);
        }
    }
    EACH_VARIABLE (variable, self->module) {
        /* The host can reach a variable in global memory by its name, so a program exports it. */
        const bool is_visible = self->target->is_object || space_of(variable) == SPACE_GLOBAL;
        const bool is_shared =
            LLVMIsDeclaration(variable) || (is_visible && !is_internal(variable));
        if (is_weak(self, variable))
            LLVMSetLinkage(variable, LLVMLinkOnceODRLinkage);
        else
            LLVMSetLinkage(variable, is_shared ? LLVMExternalLinkage : LLVMInternalLinkage);
    }
}
