# Saved worlds.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
esker_add_library(store ${sources})

find_package(SQLite3 REQUIRED)
target_link_libraries(esker_store PUBLIC esker::core esker::codec PRIVATE esker::formats SQLite::SQLite3)
target_compile_definitions(esker_store PRIVATE _FILE_OFFSET_BITS=64)
