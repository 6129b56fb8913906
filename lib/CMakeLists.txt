# One folder a stage. The build fails if a stage includes one that is listed after it, or one that
# belongs to the other side.

# The versions that libocfe and its engine must agree on, and where the engine is installed.
add_library(ocfe_identity INTERFACE)
target_compile_definitions(ocfe_identity INTERFACE
    OCFE_VERSION="${PROJECT_VERSION}"
    OCFE_LLVM_FULL_VERSION="${OCFE_LLVM_FULL_VERSION}"
    OCFE_TRANSLATOR_VERSION="${OCFE_TRANSLATOR_VERSION}"
    OCFE_LIBDIR="${CMAKE_INSTALL_LIBDIR}"
    OCFE_INSTALL_PRIVATE_DIR="${CMAKE_INSTALL_FULL_LIBDIR}/ocfe")

# Used by libocfe and by the engine.
ocfe_stage(shared/support)
ocfe_stage(shared/device)
ocfe_stage(shared/options)
ocfe_stage(shared/spirv)
include(shared/spirv/grammar.cmake)
ocfe_stage(shared/reflect)
ocfe_stage(shared/protocol)

# libocfe, in the host's process.
ocfe_stage(host/pool ocfe_identity)
ocfe_stage(host/cache)
ocfe_stage(host/api ocfe_identity)

# The engine, in a worker.
ocfe_stage(engine/cxx ocfe_llvm)
ocfe_stage(engine/builtin_declarations)
# Rows leave out what does not apply to them.
target_compile_options(ocfe_builtin_declarations PRIVATE -Wno-missing-field-initializers)
ocfe_stage(engine/frontend ocfe_llvm)
ocfe_stage(engine/lower ocfe_llvm)
ocfe_stage(engine/link)
ocfe_stage(engine/environment)
ocfe_stage(engine/translate ocfe_llvm)
ocfe_stage(engine/builtin_library)
include(engine/builtin_library/embed.cmake)
ocfe_stage(engine/workarounds)
ocfe_stage(engine/jobs ocfe_llvm ocfe_identity)

ocfe_library(${shared_stages} ${host_stages})

# The worker has its own copy of the engine, which spares it one library to load.
set(engine_libraries ${shared_stages} ${engine_stages} ocfe_llvm Threads::Threads)
set(OCFE_ENGINE_LIBRARIES ${engine_libraries} PARENT_SCOPE)
add_library(ocfe-engine MODULE)
set_target_properties(ocfe-engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${OCFE_PRIVATE_DIR})
target_link_libraries(ocfe-engine PRIVATE ${engine_libraries})
add_dependencies(ocfe ocfe-engine ocfe-worker)
add_dependencies(ocfe-static ocfe-engine ocfe-worker)
