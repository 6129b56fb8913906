# What all of ocfe's own code is compiled with.
add_library(ocfe_common INTERFACE)
target_include_directories(ocfe_common INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(ocfe_common INTERFACE _GNU_SOURCE CL_TARGET_OPENCL_VERSION=300)
target_compile_options(ocfe_common INTERFACE -Wall -Wextra)

if(OCFE_SANITIZE)
    set(sanitizer_flags -fsanitize=${OCFE_SANITIZE} -fno-sanitize-recover=all)
    add_compile_options("$<$<COMPILE_LANGUAGE:C>:${sanitizer_flags};-g;-O1;-fno-omit-frame-pointer>")
    add_link_options(${sanitizer_flags})
endif()

# The product, but not its tests, is also held to strict type warnings.
add_library(ocfe_strict INTERFACE)
target_link_libraries(ocfe_strict INTERFACE ocfe_common)
target_compile_options(ocfe_strict INTERFACE
    -Wconversion -Wsign-conversion -Wshadow -Wcast-qual -Wformat=2 -Wvla
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings>
    $<$<BOOL:${OCFE_WERROR}>:-Werror>)

# ocfe_stage(SIDE/NAME [LIBRARY...]): the sources in lib/SIDE/NAME as the object library ocfe_NAME.
# They may include the stages that were declared before, of their own side or of shared/.
function(ocfe_stage path)
    cmake_path(GET path PARENT_PATH side)
    cmake_path(GET path FILENAME name)
    set(lib ${PROJECT_SOURCE_DIR}/lib)
    file(GLOB sources CONFIGURE_DEPENDS ${lib}/${path}/*.[ch] ${lib}/${path}/*.[ch]pp)
    list(APPEND ${side}_stages ocfe_${name})
    set(${side}_stages ${${side}_stages} PARENT_SCOPE)

    set(check ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
    add_custom_command(OUTPUT ${name}.checked DEPENDS ${sources} ${check} VERBATIM
        COMMAND ${CMAKE_COMMAND} "-Dfiles=${sources}" "-Dstages=${shared_stages};${${side}_stages}"
            -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked)
    add_library(ocfe_${name} OBJECT ${sources} ${name}.checked)
    target_include_directories(ocfe_${name} PUBLIC ${lib}/shared ${lib}/${side})
    target_link_libraries(ocfe_${name} PRIVATE ocfe_strict ${ARGN})
endfunction()
