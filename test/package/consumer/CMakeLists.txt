# A user's project. It fetches ocfe from OCFE_URL, or else finds an installed one.
cmake_minimum_required(VERSION 3.22)
project(consumer C)

if(OCFE_URL)
    include(FetchContent)
    FetchContent_Declare(ocfe GIT_REPOSITORY ${OCFE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(ocfe)
else()
    find_package(ocfe 0.1 REQUIRED)
endif()

add_executable(with-shared main.c)
target_link_libraries(with-shared PRIVATE ocfe::ocfe)
add_executable(with-static main.c)
target_link_libraries(with-static PRIVATE ocfe::static)
add_executable(with-kernel embedded.c)
ocfe_add_kernels(with-kernel SOURCES embedded.cl)
