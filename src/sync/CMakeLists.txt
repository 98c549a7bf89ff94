# The authority and the client. It does no I/O.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
esker_add_library(sync ${sources})
target_link_libraries(esker_sync PUBLIC esker::codec)
esker_use_headers(esker_sync protozero/pbf_reader.hpp)
