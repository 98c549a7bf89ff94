# The C API: one library with the core, and with files, saves, sync and WebSocket where the build has them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
    add_library(esker_c STATIC ${sources})
else()
    add_library(esker_c SHARED ${sources})
endif()
add_library(esker::c ALIAS esker_c)
set_property(GLOBAL APPEND PROPERTY ESKER_COMPONENTS c)
set_target_properties(esker_c PROPERTIES
    EXPORT_NAME c OUTPUT_NAME esker DEFINE_SYMBOL ESKER_BUILDING_C CXX_VISIBILITY_PRESET hidden)
target_include_directories(esker_c PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
esker_configure_target(esker_c)
esker_group_by_folder(esker_c ${sources})
set_property(TARGET esker_c PROPERTY INTERFACE_COMPILE_FEATURES "")  # Its users need no C++.

target_link_libraries(esker_c PRIVATE esker::core)
foreach(part formats store sync net)
    if(TARGET esker::${part})
        string(TOUPPER ${part} name)
        target_link_libraries(esker_c PRIVATE esker::${part})
        target_compile_definitions(esker_c PRIVATE ESKER_WITH_${name})
    endif()
endforeach()

# Hidden visibility alone would leave the static libraries' symbols, and the standard library's templates.
if(WIN32)
    set_target_properties(esker_c PROPERTIES PREFIX "")
elseif(APPLE)
    target_link_options(esker_c PRIVATE "LINKER:-exported_symbol,_esker_*")
elseif(NOT EMSCRIPTEN)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(esker_c PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(esker_c PROPERTIES LINK_DEPENDS ${exports} SOVERSION 1)
endif()
