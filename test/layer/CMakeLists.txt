add_library(disguise_layer MODULE disguise.c)
target_link_libraries(disguise_layer PRIVATE ocfe_common)
set_target_properties(disguise_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)

# The runtimes leak, and bring their own C++ library, which a sanitizer's runtime would displace.
ocfe_test(layer SOURCES programs.c rules.c host.c LABELS nosan
    LIBRARIES test_support test_assemble ocfe_support OpenCL Threads::Threads)
ocfe_test(layer_devices SOURCES devices.c host.c LIBRARIES test_support OpenCL LABELS nosan)
ocfe_test(layer_masks SOURCES masks.c host.c LIBRARIES test_support OpenCL ocfe LABELS nosan)
ocfe_test(layer_reflection SOURCES reflection.c host.c LABELS nosan slow
    LIBRARIES test_support OpenCL ocfe)
ocfe_test(layer_switches SOURCES switches.c host.c LIBRARIES host_harness OpenCL LABELS nosan)
add_dependencies(test_layer ocfe_layer)
add_dependencies(test_layer_switches ocfe_layer)
add_dependencies(test_layer_masks ocfe_layer)
add_dependencies(test_layer_devices ocfe_layer disguise_layer)

foreach(runtime pocl rusticl)
    add_test(NAME layer_${runtime} COMMAND ${with_runtimes} $<TARGET_FILE:test_layer> ${runtime})
    set_tests_properties(layer_${runtime} PROPERTIES SKIP_RETURN_CODE 77 LABELS nosan)
endforeach()
