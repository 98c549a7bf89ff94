# Navigation meshes.
include(${PROJECT_SOURCE_DIR}/cmake/needs/nav.cmake)
if(NOT TARGET esker::recast)
    message(STATUS "Recast and Detour were not found, so esker::nav is left out")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
esker_add_library(nav ${sources})
target_link_libraries(esker_nav PUBLIC esker::core esker::recast)
