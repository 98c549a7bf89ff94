# The core: every folder from base up to stream.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    base/*.cpp noise/*.cpp sampling/*.cpp erosion/*.cpp recipe/*.cpp generate/*.cpp world/*.cpp
    edit/*.cpp mesh/*.cpp stream/*.cpp)
esker_add_library(core ${sources})
esker_embed_texts(esker_core ${PROJECT_SOURCE_DIR}/presets/*.toml presets.inc NAME_WE)
# Highway includes this file once for each vector path.
set_source_files_properties(noise/fractal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC leaves Highway's target off implicit constructors, and then cannot inline a vector's into them.
    set_source_files_properties(noise/fractal.cpp PROPERTIES COMPILE_OPTIONS -march=armv8-a+crypto)
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    # With checks in every inlined lane, Clang 14 did not finish this file in ten minutes.
    set_property(SOURCE noise/fractal.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
endif()
esker_use_highway(esker_core)
esker_use_headers(esker_core fmt/compile.h)
esker_use_headers(esker_core toml++/toml.h)
esker_use_headers(esker_core xxhash.h)
target_compile_definitions(esker_core PRIVATE ESKER_VERSION="${PROJECT_VERSION}")
if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(esker_core PRIVATE Threads::Threads)
endif()
