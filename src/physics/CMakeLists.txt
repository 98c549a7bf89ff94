# The ground in a physics engine: what the engines share, and an adapter for each.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
esker_add_library(physics ${sources})
target_link_libraries(esker_physics PUBLIC esker::core)

# An engine's classes change with its build flags, so its adapter is a source file that the game compiles.
function(esker_add_physics_adapter name)
    include(${PROJECT_SOURCE_DIR}/cmake/needs/${name}.cmake)
    get_target_property(engine esker::${name}_engine INTERFACE_LINK_LIBRARIES)
    if(NOT engine)
        message(STATUS "esker::${name} is left out, as its engine was not found")
        return()
    endif()
    add_library(esker_${name} INTERFACE)
    add_library(esker::${name} ALIAS esker_${name})
    set_property(GLOBAL APPEND PROPERTY ESKER_COMPONENTS ${name})
    set_target_properties(esker_${name} PROPERTIES EXPORT_NAME ${name})
    target_link_libraries(esker_${name} INTERFACE esker::physics esker::${name}_engine)
    target_sources(esker_${name} INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/adapters/${name}.cpp>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/esker/adapters/${name}.cpp>)
endfunction()

esker_add_physics_adapter(bullet)
esker_add_physics_adapter(jolt)
if(ESKER_INSTALL)
    install(DIRECTORY adapters DESTINATION ${CMAKE_INSTALL_DATADIR}/esker)
endif()
