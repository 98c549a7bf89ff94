# The editor, as a library that the esker program links.
find_package(glfw3 3.3 CONFIG QUIET)
find_path(ESKER_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui)
find_library(ESKER_IMGUI_LIBRARY imgui)
find_library(ESKER_STB_LIBRARY stb)  # Debian's Dear ImGui leaves its font code there.
if(NOT TARGET esker::render OR NOT glfw3_FOUND OR NOT ESKER_IMGUI_HEADERS OR NOT ESKER_IMGUI_LIBRARY)
    message(STATUS "GLFW, Dear ImGui or esker::render was not found, so the editor is left out")
    return()
endif()
find_path(ESKER_IMGUI_BACKENDS imgui_impl_glfw.cpp
    PATHS ${ESKER_IMGUI_HEADERS}/backends /usr/share/doc/libimgui-dev/examples/backends
    DOC "The folder with Dear ImGui's imgui_impl_glfw.cpp and imgui_impl_opengl3.cpp")
if(NOT ESKER_IMGUI_BACKENDS)
    message(WARNING "The editor is left out, as Dear ImGui's imgui_impl_glfw.cpp was not found. Debian keeps it "
        "under /usr/share/doc, which slim systems do not unpack: run scripts/build, which fetches it, or set "
        "ESKER_IMGUI_BACKENDS to its folder.")
    return()
endif()

add_library(esker_imgui STATIC
    ${ESKER_IMGUI_BACKENDS}/imgui_impl_glfw.cpp ${ESKER_IMGUI_BACKENDS}/imgui_impl_opengl3.cpp)
set_target_properties(esker_imgui PROPERTIES UNITY_BUILD OFF)
target_include_directories(esker_imgui SYSTEM PUBLIC ${ESKER_IMGUI_HEADERS} ${ESKER_IMGUI_HEADERS}/backends)
target_compile_definitions(esker_imgui PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(esker_imgui PUBLIC ${ESKER_IMGUI_LIBRARY} glfw ${CMAKE_DL_LIBS})
if(ESKER_STB_LIBRARY)
    target_link_libraries(esker_imgui PUBLIC ${ESKER_STB_LIBRARY})
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(esker_editor STATIC ${sources})
esker_configure_target(esker_editor)
esker_group_by_folder(esker_editor ${sources})
target_include_directories(esker_editor PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(esker_editor PUBLIC esker::bake esker::store esker::render esker_common esker_imgui
    PRIVATE esker::gl)
esker_use_headers(esker_editor glm/glm.hpp)
if(TARGET esker::nav)
    target_link_libraries(esker_editor PRIVATE esker::nav)
    target_compile_definitions(esker_editor PRIVATE ESKER_WITH_NAV)
endif()
if(NOT MSVC)
    # Its time goes into the libraries, so more would only slow the build.
    target_compile_options(esker_editor PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
