# The libraries that ocfe is built on. All come from the distribution.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

include(${CMAKE_CURRENT_LIST_DIR}/llvm.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/static_llvm.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/lay_out.cmake)
