file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ocfe_layer MODULE ${sources})
target_link_libraries(ocfe_layer PRIVATE ocfe_strict ocfe Threads::Threads)
# The loader may close the layer while the compiler's threads and the application's programs live.
target_link_options(ocfe_layer PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
# Distributions want a SONAME on whatever is in the folder of libraries.
target_link_options(ocfe_layer PRIVATE LINKER:-soname,$<TARGET_FILE_NAME:ocfe_layer>)
set_target_properties(ocfe_layer PROPERTIES INSTALL_RPATH $ORIGIN BUILD_RPATH_USE_ORIGIN ON)
