find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

set(OCFE_LLVM_VERSION 15 CACHE STRING "The major version of LLVM, Clang and the translator")
set(OCFE_LLVM_ROOT /usr/lib/llvm-${OCFE_LLVM_VERSION})

add_library(ocfe_llvm INTERFACE)
target_include_directories(ocfe_llvm SYSTEM INTERFACE ${OCFE_LLVM_ROOT}/include)
target_link_libraries(ocfe_llvm INTERFACE ${OCFE_LLVM_ROOT}/lib/libclang-cpp.so
    ${OCFE_LLVM_ROOT}/lib/libLLVM.so LLVMSPIRVLib SPIRV-Tools)
