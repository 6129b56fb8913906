# ocfe_library(STAGE...): libocfe, shared and static. Each defines no global symbol but ocfe_*.
function(ocfe_library)
    set(map ${PROJECT_SOURCE_DIR}/cmake/libocfe.map)
    add_library(ocfe SHARED)
    target_link_libraries(ocfe PRIVATE ${ARGN})
    target_link_options(ocfe PRIVATE "LINKER:--version-script=${map}")
    set_target_properties(ocfe PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${map})

    # Hidden symbols stay global in an archive, unless it is one object and they are made local.
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    add_custom_command(OUTPUT ocfe.o
        COMMAND ${CMAKE_LINKER} -r -o ocfe.o ${objects}
        COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=ocfe_* ocfe.o
        DEPENDS ${ARGN} ${objects} COMMAND_EXPAND_LISTS VERBATIM)
    add_library(ocfe-static STATIC ${CMAKE_CURRENT_BINARY_DIR}/ocfe.o)
    set_target_properties(ocfe-static PROPERTIES
        OUTPUT_NAME ocfe EXPORT_NAME static LINKER_LANGUAGE C)

    foreach(library ocfe ocfe-static)
        target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
        target_link_libraries(${library} PRIVATE -pthread ${CMAKE_DL_LIBS})
    endforeach()
    add_library(ocfe::ocfe ALIAS ocfe)
    add_library(ocfe::static ALIAS ocfe-static)
endfunction()
