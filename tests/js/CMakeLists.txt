# The npm package, as its users meet it. Sync needs the program of a native build.
foreach(name Browser Edits Errors Package Streaming Sync World)
    string(TOLOWER ${name} file)
    add_test(NAME JavaScript.${name}
        COMMAND node --expose-gc --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/${file}.test.mjs)
    set_tests_properties(JavaScript.${name} PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT "ESKER_PACKAGE=${PROJECT_BINARY_DIR}/package;ESKER_PROGRAM=${ESKER_NATIVE_PROGRAM}")
endforeach()
