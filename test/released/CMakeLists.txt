ocfe_test(released_files RUNTIMES SOURCES files.c LIBRARIES host_harness test_objects test_assemble)
ocfe_test(released_layer_binaries SOURCES layer_binaries.c ../layer/host.c LABELS nosan
    LIBRARIES host_harness OpenCL)
add_dependencies(test_released_layer_binaries ocfe_layer disguise_layer)
