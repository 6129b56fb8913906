# A script for CPack: adds to the staged tree what Debian's policy asks of a package.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
set(doc ${usr}/share/doc/ocfe)

function(add_file source destination)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${source} ${destination} COPYONLY NO_SOURCE_PERMISSIONS)
endfunction()

add_file(copyright ${doc}/copyright)
add_file(../../CHANGELOG.md ${doc}/changelog)
add_file(lintian-overrides ${usr}/share/lintian/overrides/ocfe)
file(GLOB manual_pages ${usr}/share/man/man*/*)
execute_process(COMMAND gzip -9n ${manual_pages} ${doc}/changelog COMMAND_ERROR_IS_FATAL ANY)

# The packages of LLVM and the translator ask for no version, but only later ones than ocfe was built
# with are sure to have all its symbols. dpkg-shlibdeps prefers shlibs.local, and CPack then removes it.
foreach(library IN LISTS CPACK_OCFE_ENGINE_LIBRARIES)
    file(REAL_PATH ${library} library)
    execute_process(COMMAND objdump -p ${library} OUTPUT_VARIABLE headers)
    if(NOT headers MATCHES "SONAME +([^\n]+)\\.so\\.([^\n]+)")
        continue()
    endif()
    set(name_and_number "${CMAKE_MATCH_1} ${CMAKE_MATCH_2}")
    execute_process(COMMAND dpkg-query --search ${library} OUTPUT_VARIABLE owner ERROR_QUIET)
    if(NOT owner MATCHES "^([^ ]+): ")
        message(WARNING "The package cannot depend on ${library}, which is in no package")
        continue()
    endif()
    execute_process(
        COMMAND dpkg-query --show "--showformat=\${Package} \${Version}" ${CMAKE_MATCH_1}
        OUTPUT_VARIABLE package COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE " ([^-]+).*" " (>= \\1)" dependency "${package}")
    file(APPEND ${CPACK_TEMPORARY_DIRECTORY}/debian/shlibs.local "${name_and_number} ${dependency}\n")
endforeach()
