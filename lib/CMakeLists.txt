# One folder a stage. A stage includes only those listed before it.

# Shared by libocfe and the engine.
ocfe_stage(support)
ocfe_stage(device)
ocfe_stage(options)
ocfe_stage(spirv)
include(spirv/grammar.cmake)
ocfe_stage(reflect)
ocfe_stage(protocol)
set(shared_stages ocfe_support ocfe_device ocfe_options ocfe_spirv ocfe_reflect ocfe_protocol)

# The engine.
ocfe_stage(cxx ocfe_llvm)
ocfe_stage(builtins)
ocfe_stage(pragma)
ocfe_stage(frontend ocfe_llvm)
ocfe_stage(link)
ocfe_stage(backend ocfe_llvm)
ocfe_stage(library)
ocfe_stage(engine ocfe_llvm)
set(engine_stages ocfe_cxx ocfe_builtins ocfe_pragma ocfe_frontend ocfe_link ocfe_backend
    ocfe_library ocfe_engine)
