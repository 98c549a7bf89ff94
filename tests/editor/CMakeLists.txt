esker_add_tests(editor_tests TOGETHER FOLDERS . LIBRARIES esker_editor)
target_compile_definitions(editor_tests PRIVATE ESKER_PROGRAM="$<TARGET_FILE:esker>")
add_dependencies(editor_tests esker)
