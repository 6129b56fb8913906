# Distributions build Clang without a profile, so it spends much of its time fetching scattered
# code. With Clang linked in, the worker can be laid out again after the link.

option(OCFE_LAY_OUT "Lay out the worker's code by a profile, where BOLT and Valgrind are installed" ON)

function(ocfe_lay_out target)
    get_target_property(holds_llvm ${target} OCFE_HOLDS_LLVM)
    if(NOT OCFE_LAY_OUT OR NOT holds_llvm OR CMAKE_CROSSCOMPILING OR
       CMAKE_BUILD_TYPE MATCHES "Debug|DebInfo" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
        return()
    endif()
    find_program(bolt llvm-bolt HINTS ${OCFE_LLVM_ROOT}/bin NO_CACHE)
    find_program(valgrind valgrind NO_CACHE)
    if(NOT bolt OR NOT valgrind)
        message(STATUS "ocfe: without BOLT and Valgrind, builds take about 30% longer")
        return()
    endif()
    set(folder ${PROJECT_SOURCE_DIR}/tools/ocfe-worker)
    file(GLOB training CONFIGURE_DEPENDS ${folder}/training/*.cl)
    set_target_properties(${target} PROPERTIES OCFE_IS_LAID_OUT ON)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${folder}/lay-out ${training})
    target_link_options(${target} PRIVATE LINKER:--emit-relocs)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
        COMMAND ${folder}/lay-out $<TARGET_FILE:${target}> ${bolt} ${valgrind})
endfunction()
