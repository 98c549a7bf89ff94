# One libFuzzer program. Each file but harness.cpp is a target of that name, and a short test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(esker_fuzz ${sources} ${PROJECT_SOURCE_DIR}/src/lua/pattern_cost.cpp)  # It needs no Lua.
esker_configure_target(esker_fuzz)
esker_group_by_folder(esker_fuzz ${sources})
find_package(JPEG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
target_compile_options(esker_fuzz PRIVATE -O0 -fsanitize=fuzzer)
target_link_options(esker_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(esker_fuzz PRIVATE
    esker::bake esker::models esker::net esker::store JPEG::JPEG OpenSSL::Crypto SQLite::SQLite3 ZLIB::ZLIB)
esker_use_headers(esker_fuzz fast_float/fast_float.h)
esker_use_headers(esker_fuzz glm/glm.hpp)

list(FILTER sources EXCLUDE REGEX "/harness\\.cpp$")
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME Fuzz.${name} COMMAND esker_fuzz --target=${name} -seed=1 -print_funcs=0 -runs=300 -max_total_time=1)
endforeach()
