# The models of objects, built in or read from glTF, for the renderer and for exports. It has no public header.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "/gltf\\.cpp$")  # A browser has no files.
endif()
esker_add_library(models ${sources})
esker_use_headers(esker_models glm/glm.hpp)
if(EMSCRIPTEN)
    target_link_libraries(esker_models PRIVATE esker::core)
else()
    find_library(ESKER_TINYGLTF_LIBRARY tinygltf REQUIRED)
    include(${PROJECT_SOURCE_DIR}/cmake/needs/models.cmake)
    target_link_libraries(esker_models PRIVATE esker::formats esker::tinygltf)
endif()
