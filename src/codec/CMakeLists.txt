# Edits, pages and grids as bytes. It does no I/O.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
esker_add_library(codec ${sources})

find_package(zstd CONFIG REQUIRED)
target_link_libraries(esker_codec
    PUBLIC esker::core
    PRIVATE $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
esker_use_headers(esker_codec protozero/pbf_reader.hpp)
