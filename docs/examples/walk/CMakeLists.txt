cmake_minimum_required(VERSION 3.22)
project(walk C)

find_package(OpenCL REQUIRED)
find_package(ocfe REQUIRED)

add_executable(walk main.c)
target_link_libraries(walk PRIVATE OpenCL::OpenCL)
ocfe_add_kernels(walk SOURCES walk.cl OPTIONS -Wall $<IF:$<CONFIG:Debug>,-g,--strip>)
