esker_add_tests(server_tests FOLDERS . LIBRARIES esker::net esker::store)
target_compile_definitions(server_tests PRIVATE ESKER_PROGRAM="$<TARGET_FILE:esker>")
add_dependencies(server_tests esker)
