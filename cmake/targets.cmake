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

# ocfe_stage(NAME [LIBRARY...]): the sources in lib/NAME as the object library ocfe_NAME.
function(ocfe_stage name)
    set(folder ${PROJECT_SOURCE_DIR}/lib/${name})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
    if(NOT sources)
        add_library(ocfe_${name} INTERFACE)
        return()
    endif()
    add_library(ocfe_${name} OBJECT ${sources})
    target_include_directories(ocfe_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
    target_link_libraries(ocfe_${name} PRIVATE ocfe_strict ${ARGN})
endfunction()
