add_executable(ocfe-worker main.c train.c)
set_target_properties(ocfe-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${OCFE_PRIVATE_DIR})

# mimalloc replaces malloc by coming first. Sanitizers bring their own.
set(is_sanitized ON)
if(NOT OCFE_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
    set(is_sanitized OFF)
    target_sources(ocfe-worker PRIVATE heap.c)
    find_library(OCFE_MIMALLOC mimalloc REQUIRED)
    target_link_libraries(ocfe-worker PRIVATE
        -Wl,--push-state,--no-as-needed ${OCFE_MIMALLOC} -Wl,--pop-state)
endif()
target_link_libraries(ocfe-worker PRIVATE ocfe_strict ocfe_identity ${OCFE_ENGINE_LIBRARIES})
ocfe_link_static_llvm(ocfe-worker)
ocfe_lay_out(ocfe-worker ${is_sanitized})
