# The WebSocket transport, and tokens. Beast is slow to compile, and so has a folder of its own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
esker_add_library(net ${sources})

find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(esker_net PUBLIC esker::sync PRIVATE OpenSSL::SSL Threads::Threads)
esker_use_headers(esker_net boost/beast/version.hpp)
esker_use_headers(esker_net nlohmann/json.hpp)
