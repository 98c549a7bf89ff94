# The models of objects, built in or read from glTF, for the renderer and for exports. It has no public header.
include(${PROJECT_SOURCE_DIR}/cmake/needs/models.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
esker_add_library(models ${sources})
esker_use_headers(esker_models glm/glm.hpp)
target_link_libraries(esker_models PRIVATE esker::formats esker::tinygltf)
