# Other programs' files, and the default file access.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
include(${PROJECT_SOURCE_DIR}/cmake/needs/meshes.cmake)
if(TARGET esker::mesh_libraries)
    list(FILTER sources EXCLUDE REGEX "/meshes/absent\\.cpp$")
    esker_add_library(formats ${sources})
    target_link_libraries(esker_formats PRIVATE esker::mesh_libraries)
else()
    message(STATUS "Assimp or Embree is missing, so meshes cannot be read")
    list(FILTER sources EXCLUDE REGEX "/meshes/(cast|mesh_file|open_mesh|surface)\\.cpp$")
    esker_add_library(formats ${sources})
endif()

find_package(ZLIB REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)  # The first with error handlers for each file.
find_package(OpenEXR 3 CONFIG REQUIRED)
find_library(ESKER_MD_LIBRARY md REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/needs/md.cmake)
target_link_libraries(esker_formats PRIVATE esker::md)
target_link_libraries(esker_formats
    PUBLIC esker::core
    PRIVATE ZLIB::ZLIB JPEG::JPEG PNG::PNG TIFF::TIFF OpenEXR::OpenEXR)
esker_use_headers(esker_formats fast_float/fast_float.h)
esker_use_headers(esker_formats nlohmann/json.hpp)
esker_use_headers(esker_formats stb/stb_image.h)
target_compile_definitions(esker_formats PRIVATE _FILE_OFFSET_BITS=64)
