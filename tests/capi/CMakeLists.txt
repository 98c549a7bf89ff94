# The C programs need only the core and the C API, so they are also built for other platforms.
enable_language(C)

function(esker_add_c_program name source)
    add_executable(${name} ${source})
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

esker_add_c_program(everywhere_c everywhere.c)
add_test(NAME Everywhere.CGivesTheSharedHash COMMAND everywhere_c ${PROJECT_SOURCE_DIR}/tests/everywhere)
