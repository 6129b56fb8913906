// From version 21, Clang puts a kernel's code in an ordinary function, the stub, which the kernel
// and its callers call. Folding it back gives the IR, and the linkage names, of earlier versions.
#include "cxx/clang_unit.hpp"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#if LLVM_VERSION_MAJOR >= 21

using namespace llvm;

namespace
{

void move_body(Function &stub, Function &kernel)
{
    for (BasicBlock &block : kernel)
        block.dropAllReferences();
    kernel.erase(kernel.begin(), kernel.end());
    kernel.splice(kernel.end(), &stub);
    for (auto [from, to] : zip(stub.args(), kernel.args()))
        from.replaceAllUsesWith(&to);
    kernel.setSubprogram(stub.getSubprogram());
}

} // namespace

void fold_kernel_stubs(Module &module)
{
    for (Function &stub : make_early_inc_range(module)) {
        StringRef name = stub.getName();
        if (!name.consume_front("__clang_ocl_kern_imp_"))
            continue;
        Function *kernel = module.getFunction(name);
        if (!kernel) {
            kernel = Function::Create(stub.getFunctionType(), stub.getLinkage(), name, module);
            kernel->copyAttributesFrom(&stub);
            kernel->setCallingConv(CallingConv::SPIR_KERNEL);
        }
        if (!stub.empty())
            move_body(stub, *kernel);
        for (User *user : stub.users())
            if (auto *call = dyn_cast<CallInst>(user))
                call->setCallingConv(CallingConv::SPIR_KERNEL);
        stub.replaceAllUsesWith(kernel);
        stub.eraseFromParent();
    }
}

#else

void fold_kernel_stubs(llvm::Module &)
{
}

#endif
