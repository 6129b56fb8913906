file(GLOB sources CONFIGURE_DEPENDS *.c)
# A module has no SONAME, so it can go by the name of any link. It holds its own libocfe, because
# $ORIGIN would be the link's folder.
add_library(ocfe_opencl_clang MODULE ${sources})
target_link_libraries(ocfe_opencl_clang PRIVATE ocfe_strict ocfe-static Threads::Threads)
# A driver may close the library while the compiler's threads and its results live.
target_link_options(ocfe_opencl_clang PRIVATE LINKER:-z,nodelete LINKER:--exclude-libs,ALL)
