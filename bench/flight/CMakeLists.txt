# A program of its own, since counting the heap would slow the other benchmarks.
add_executable(esker-flight main.cpp ${PROJECT_SOURCE_DIR}/tests/support/heap.cpp)
esker_configure_target(esker-flight)
target_include_directories(esker-flight PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(esker-flight PRIVATE esker::core)
