# The options that make the worker faster need things that not every system has. Each is ON, OFF or
# AUTO, and only AUTO may go without.

function(ocfe_tuning_option name help)
    set(${name} AUTO CACHE STRING "${help}: ON, OFF, or AUTO for wherever it can be done")
    set_property(CACHE ${name} PROPERTY STRINGS AUTO ON OFF)
endfunction()

# ocfe_settle_tuning(OPTION OBSTACLE RESULT): whether to tune. OBSTACLE is empty, or says why it
# cannot be done.
function(ocfe_settle_tuning option obstacle result)
    string(TOUPPER "${${option}}" wish)
    set(${result} OFF PARENT_SCOPE)
    if(NOT ${option})
        set(outcome "off")
    elseif(NOT obstacle)
        set(outcome "on")
        set(${result} ON PARENT_SCOPE)
    elseif(wish STREQUAL AUTO)
        set(outcome "off, since ${obstacle}")
    else()
        message(FATAL_ERROR "${option} is ${${option}}, but ${obstacle}. Set it to AUTO or OFF.")
    endif()
    set_property(GLOBAL PROPERTY ${option}_OUTCOME "${outcome}")
endfunction()

function(ocfe_print_summary)
    get_property(static_llvm GLOBAL PROPERTY OCFE_STATIC_LLVM_OUTCOME)
    get_property(lay_out GLOBAL PROPERTY OCFE_LAY_OUT_OUTCOME)
    set(tests off)
    if(OCFE_BUILD_TESTS)
        set(tests on)
    endif()
    message(STATUS "ocfe ${PROJECT_VERSION}:
     LLVM and Clang    ${OCFE_LLVM_FULL_VERSION}, in ${OCFE_LLVM_ROOT}
     Translator        ${OCFE_TRANSLATOR_VERSION}, ${translator_library}
     OCFE_STATIC_LLVM  ${static_llvm}
     OCFE_LAY_OUT      ${lay_out}
     OCFE_BUILD_TESTS  ${tests}")
endfunction()
