# The renderer, and pictures without a window.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
    # The browser brings the GL context, and has no files.
    list(FILTER sources EXCLUDE REGEX "/(egl_context|offscreen|render_picture|picture_file|picture_reading|overlays)\\.cpp$")
    esker_add_library(render ${sources})
    esker_embed_texts(esker_render ${CMAKE_CURRENT_SOURCE_DIR}/shaders/*.glsl shaders.inc NAME)
    esker_use_headers(esker_render glm/glm.hpp)
    target_link_libraries(esker_render PUBLIC esker::core PRIVATE esker::models)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/needs/render.cmake)
if(NOT TARGET esker::gl)
    message(STATUS "libepoxy was not found, so esker::render is left out")
    return()
endif()

esker_add_library(render ${sources})
esker_embed_texts(esker_render ${CMAKE_CURRENT_SOURCE_DIR}/shaders/*.glsl shaders.inc NAME)
esker_use_headers(esker_render glm/glm.hpp)
esker_use_headers(esker_render stb/stb_image.h)
esker_use_headers(esker_render stb/stb_image_write.h)
target_link_libraries(esker_render PUBLIC esker::core PRIVATE esker::formats esker::models esker::gl)
