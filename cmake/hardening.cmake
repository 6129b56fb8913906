# Every binary is position-independent, with full RELRO and a stack that cannot be executed. A
# distribution's own flags come on top.
include(CheckPIESupported)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
check_pie_supported()
add_link_options(LINKER:-z,relro,-z,now,-z,noexecstack)
