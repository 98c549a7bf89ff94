# What the commands and the editor share.
add_library(esker_common STATIC server_line.cpp)
esker_configure_target(esker_common)
target_include_directories(esker_common PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(esker_common PUBLIC esker::sync)
if(TARGET esker::net)
    target_link_libraries(esker_common PRIVATE esker::net)
    target_compile_definitions(esker_common PRIVATE ESKER_WITH_NET)
endif()
