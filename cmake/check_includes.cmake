# A script: fails if one of `files` includes a header of a stage that is not among `stages`.
cmake_minimum_required(VERSION 3.22)

foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \".*/")
    list(TRANSFORM includes REPLACE "^#include \"([^/]*).*" "\\1")
    foreach(stage IN LISTS includes)
        if(NOT ocfe_${stage} IN_LIST stages)
            message(SEND_ERROR "${file} may not include ${stage}/: see lib/CMakeLists.txt")
        endif()
    endforeach()
endforeach()
