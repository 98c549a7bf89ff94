# The npm package, as its users meet it. Sync needs the program of a native build.
set(ESKER_PROGRAM ${PROJECT_SOURCE_DIR}/build/bin/esker CACHE FILEPATH "The native esker, whose server the tests join")
foreach(name Browser Edits Errors Package Streaming Sync World)
    string(TOLOWER ${name} file)
    add_test(NAME JavaScript.${name}
        COMMAND node --expose-gc --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/${file}.test.mjs)
    set_tests_properties(JavaScript.${name} PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT "ESKER_PACKAGE=${PROJECT_BINARY_DIR}/package;ESKER_PROGRAM=${ESKER_PROGRAM}")
endforeach()
