# One folder a stage. A stage includes only those listed before it.

# The versions that libocfe and its engine must agree on, and where the engine is installed.
add_library(ocfe_identity INTERFACE)
target_compile_definitions(ocfe_identity INTERFACE
    OCFE_VERSION="${PROJECT_VERSION}"
    OCFE_LLVM_FULL_VERSION="${OCFE_LLVM_FULL_VERSION}"
    OCFE_TRANSLATOR_VERSION="${OCFE_TRANSLATOR_VERSION}"
    OCFE_LIBDIR="${CMAKE_INSTALL_LIBDIR}"
    OCFE_INSTALL_PRIVATE_DIR="${CMAKE_INSTALL_FULL_LIBDIR}/ocfe")

# Shared by libocfe and the engine.
ocfe_stage(support)
ocfe_stage(device)
ocfe_stage(options)
ocfe_stage(spirv)
include(spirv/grammar.cmake)
ocfe_stage(reflect)
ocfe_stage(protocol)
ocfe_stage(guest)
set(shared_stages ocfe_support ocfe_device ocfe_options ocfe_spirv ocfe_reflect ocfe_protocol
    ocfe_guest)

# libocfe.
ocfe_stage(result)
ocfe_stage(pool ocfe_identity)
ocfe_stage(cache)
ocfe_stage(api ocfe_identity)
set(host_stages ocfe_result ocfe_pool ocfe_cache ocfe_api)

# The engine.
ocfe_stage(cxx ocfe_llvm)
ocfe_stage(builtins)
# Rows leave out what does not apply to them.
target_compile_options(ocfe_builtins PRIVATE -Wno-missing-field-initializers)
ocfe_stage(pragma ocfe_llvm)
ocfe_stage(frontend ocfe_llvm)
ocfe_stage(link)
ocfe_stage(environment)
ocfe_stage(lower ocfe_llvm)
ocfe_stage(repair)
ocfe_stage(backend ocfe_llvm)
ocfe_stage(library)
include(library/embed.cmake)
ocfe_stage(workarounds)
ocfe_stage(engine ocfe_llvm)
ocfe_stage(server ocfe_identity)
set(engine_stages ocfe_cxx ocfe_builtins ocfe_pragma ocfe_frontend ocfe_link ocfe_environment
    ocfe_lower ocfe_repair ocfe_backend ocfe_library ocfe_workarounds ocfe_engine ocfe_server)

ocfe_library(${shared_stages} ${host_stages})

# The worker has its own copy of the engine, which spares it one library to load.
set(engine_libraries ${shared_stages} ${engine_stages} ocfe_llvm Threads::Threads)
set(OCFE_ENGINE_LIBRARIES ${engine_libraries} PARENT_SCOPE)
add_library(ocfe-engine MODULE)
set_target_properties(ocfe-engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${OCFE_PRIVATE_DIR})
target_link_libraries(ocfe-engine PRIVATE ${engine_libraries})
add_dependencies(ocfe ocfe-engine ocfe-worker)
add_dependencies(ocfe-static ocfe-engine ocfe-worker)
