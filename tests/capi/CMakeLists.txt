# The C programs need only the core and the C API, so they are also built for other platforms.
enable_language(C)

function(esker_use_c99 name)
    target_link_libraries(${name} PRIVATE esker::c)
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(NOT MSVC)
        target_compile_options(${name} PRIVATE
            -pedantic -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes $<$<BOOL:${ESKER_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
        set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)  # That brings the sanitizers' runtime.
    endif()
endfunction()

add_library(c_layout OBJECT layout.c)
esker_use_c99(c_layout)
if(EMSCRIPTEN)
    return()
endif()

add_executable(everywhere_c everywhere.c)
esker_use_c99(everywhere_c)
add_test(NAME Everywhere.CGivesTheSharedHash COMMAND everywhere_c ${PROJECT_SOURCE_DIR}/tests/everywhere)

add_executable(walk ${PROJECT_SOURCE_DIR}/examples/walk.c)
esker_use_c99(walk)
add_test(NAME Example.Walk COMMAND walk)
set_tests_properties(Example.Walk PROPERTIES
    PASS_REGULAR_EXPRESSION "^Dug [1-9][0-9]+ cubic metres, and the ground sank by 2.0 m.[\r\n]+Streamed [1-9][0-9]+ tri")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    add_test(NAME CExports.AreThePromisedOnesAlone COMMAND ${CMAKE_COMMAND}
        -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:esker_c> -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endif()

if(ESKER_TESTS AND TARGET esker::store AND TARGET esker::net)
    find_package(GTest REQUIRED)
    include(GoogleTest)
    esker_add_tests(capi_tests TOGETHER FOLDERS . LIBRARIES esker::c esker::store esker::net)
endif()
