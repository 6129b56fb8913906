set(protocol_stages ocfe_support ocfe_device ocfe_options ocfe_protocol)
set(engine ${PROJECT_SOURCE_DIR}/lib/engine)

# The real worker around an engine that misbehaves to order.
add_executable(mock_worker ${PROJECT_SOURCE_DIR}/tools/ocfe-worker/main.c
    ${PROJECT_SOURCE_DIR}/tools/ocfe-worker/train.c ${engine}/cxx/shortcut.cpp
    ${engine}/jobs/server.c ${engine}/jobs/stack.c mock_engine.c)
target_include_directories(mock_worker PRIVATE ${engine})
set_target_properties(mock_worker PROPERTIES OUTPUT_NAME ocfe-worker
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/mock)
target_link_libraries(mock_worker PRIVATE ocfe_common ocfe_identity ${protocol_stages}
    Threads::Threads)

add_library(host_harness STATIC harness.c)
target_compile_definitions(host_harness PRIVATE BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(host_harness PUBLIC test_support ocfe_support ocfe Threads::Threads)
add_dependencies(host_harness mock_worker)

ocfe_test(options SOURCES options.c LIBRARIES ocfe_support ocfe_device ocfe_options)
ocfe_test(workers SOURCES workers.c ${PROJECT_SOURCE_DIR}/lib/shared/protocol/wire.c
    LIBRARIES host_harness LABELS threads)
ocfe_test(allocation SOURCES allocation.c LIBRARIES host_harness LABELS nosan)
ocfe_test(cache_store SOURCES cache_store.c LIBRARIES host_harness)
ocfe_test(api SOURCES api.c LIBRARIES host_harness)
# The sanitizers' allocators can deadlock in the child of a threaded process.
ocfe_test(guest SOURCES guest.c LIBRARIES host_harness LABELS nosan)
ocfe_test(stress SOURCES stress.c LIBRARIES host_harness LABELS threads)
ocfe_test(unload SOURCES unload.c LIBRARIES ${CMAKE_DL_LIBS} LABELS nosan)
add_dependencies(test_unload ocfe)
ocfe_test(cli SOURCES cli.c LIBRARIES host_harness PkgConfig::jansson)
add_dependencies(test_cli ocfe-compile)
ocfe_test(cache_freshness SOURCES cache_freshness.c LIBRARIES host_harness)
ocfe_test(endurance SOURCES endurance.c LIBRARIES host_harness LABELS nosan)
ocfe_test(saved_files SOURCES saved_files.c LIBRARIES host_harness)

add_test(NAME upgrade COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/upgrade
    $<TARGET_FILE:ocfe-compile> $<TARGET_FILE:ocfe-engine> ${CMAKE_C_COMPILER}
    $<BOOL:$<TARGET_PROPERTY:ocfe-worker,OCFE_HOLDS_LLVM>>)
# A sanitizer reserves terabytes.
add_test(NAME address_limits
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/address-limits $<TARGET_FILE:ocfe-compile>)
set_tests_properties(upgrade address_limits PROPERTIES SKIP_RETURN_CODE 77 LABELS nosan)
ocfe_test(includer SOURCES includer.c LIBRARIES host_harness)
