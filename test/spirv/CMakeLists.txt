# The runtimes bring their own C++ library, so the assembler must not load the system's.
add_library(test_assemble OBJECT assemble.c)
target_link_libraries(test_assemble PUBLIC ocfe_common ocfe_support SPIRV-Tools :libstdc++.a m)

add_library(test_objects OBJECT objects.c)
target_include_directories(test_objects PRIVATE ${PROJECT_SOURCE_DIR}/test)
target_link_libraries(test_objects PUBLIC ocfe_common ocfe_support test_support ocfe)

set(public test_objects test_assemble ocfe_support test_support ocfe)
ocfe_test(link RUNTIMES SOURCES link.c LIBRARIES ${public})
ocfe_test(link_foreign RUNTIMES SOURCES link_foreign.c LIBRARIES ${public})
ocfe_test(reflect SOURCES reflect.c LIBRARIES ${public})
ocfe_test(reflect_foreign RUNTIMES SOURCES reflect_foreign.c LIBRARIES ${public})

# These call the linker in their own process, where a sanitizer sees it.
ocfe_test(link_archive RUNTIMES SOURCES link_archive.c LIBRARIES ${public} ocfe_link ocfe_spirv
    ocfe_device)
ocfe_test(link_private RUNTIMES SOURCES link_private.c LIBRARIES ${public} ocfe_link ocfe_spirv
    ocfe_device)
ocfe_test(damaged_modules SOURCES damage.c LIBRARIES ${public} ocfe_link ocfe_spirv
    ocfe_device)

ocfe_test(reflect_memory SOURCES reflect_memory.c LABELS nosan
    LIBRARIES test_assemble ocfe_support ocfe_spirv ocfe_reflect ocfe_device
        -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)

add_test(NAME reflect_json
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reflect-json $<TARGET_FILE:ocfe-compile>)
