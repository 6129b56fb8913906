set(protocol_stages ocfe_support ocfe_device ocfe_options ocfe_protocol)

# The real worker around an engine that misbehaves to order.
add_executable(mock_worker ${PROJECT_SOURCE_DIR}/tools/ocfe-worker/main.c mock_engine.c)
set_target_properties(mock_worker PROPERTIES OUTPUT_NAME ocfe-worker
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/mock)
target_link_libraries(mock_worker PRIVATE ocfe_common ocfe_identity ${protocol_stages} ocfe_guest
    ocfe_server Threads::Threads)
