# A world as files.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
esker_add_library(bake ${sources})
target_link_libraries(esker_bake PUBLIC esker::formats)
esker_use_headers(esker_bake nlohmann/json.hpp)
esker_use_headers(esker_bake glm/glm.hpp)
target_link_libraries(esker_bake PRIVATE esker::models)
esker_embed_texts(esker_bake ${CMAKE_CURRENT_SOURCE_DIR}/engines/*.cs unity_scripts.inc NAME)
