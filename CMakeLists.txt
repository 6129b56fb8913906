cmake_minimum_required(VERSION 3.22)
project(ocfe VERSION 0.1.0 DESCRIPTION "OpenCL C to SPIR-V compiler library" LANGUAGES C CXX)

option(OCFE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(OCFE_WERROR "Treat compiler warnings as errors" OFF)
set(OCFE_SANITIZE "" CACHE STRING "Sanitizers for the C code, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build tree has the shape of the installed one, so libocfe finds its worker the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(OCFE_PRIVATE_DIR ${PROJECT_BINARY_DIR}/lib/ocfe)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/library.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
if(OCFE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(test)
endif()
