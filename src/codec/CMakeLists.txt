# Edits, pages and grids as bytes. It does no I/O.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
    list(TRANSFORM sources REPLACE "/compression.cpp$" "/wasm/compression.cpp")
endif()
esker_add_library(codec ${sources})
target_link_libraries(esker_codec PUBLIC esker::core)
esker_use_headers(esker_codec protozero/pbf_reader.hpp)

if(EMSCRIPTEN)
    # Whatever links the codec gets fzstd in its loader.
    set(glue ${CMAKE_CURRENT_BINARY_DIR}/unzstd.js)
    set(library ${CMAKE_CURRENT_SOURCE_DIR}/wasm/library.js)
    esker_bundle(${glue} wasm/unzstd.ts --format=iife --global-name=eskerCodec --target=es2018)
    add_custom_target(esker_unzstd DEPENDS ${glue})
    add_dependencies(esker_codec esker_unzstd)
    target_link_options(esker_codec INTERFACE "$<BUILD_INTERFACE:--pre-js=${glue};--js-library=${library}>")
    set_property(TARGET esker_codec PROPERTY INTERFACE_LINK_DEPENDS "$<BUILD_INTERFACE:${glue};${library}>")
else()
    find_package(zstd CONFIG REQUIRED)
    target_link_libraries(esker_codec
        PRIVATE $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
endif()
