# What `cmake --install` installs. Each component has its own targets file and pkg-config file, so that a program
# that asks for the core alone needs none of the other components' libraries.
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/pkg-config.cmake)

set(ESKER_WEB_VIEWER ${PROJECT_SOURCE_DIR}/build/wasm/web CACHE PATH
    "The web viewer's files, which are installed with the program if they are there")

# Sets `result` to the targets that a component's users must link with it.
function(esker_links_of result component)
    get_target_property(links esker_${component} INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "[A-Za-z0-9_]+::[A-Za-z0-9_]+" links "${links}")
    list(REMOVE_DUPLICATES links)
    set(${result} ${links} PARENT_SCOPE)
endfunction()

add_custom_target(esker_installable)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/esker)
get_property(ESKER_INSTALLED_COMPONENTS GLOBAL PROPERTY ESKER_COMPONENTS)
set(ESKER_LINKS "")
foreach(component IN LISTS ESKER_INSTALLED_COMPONENTS)
    add_dependencies(esker_installable esker_${component})
    install(TARGETS esker_${component} EXPORT esker-${component})
    install(EXPORT esker-${component} NAMESPACE esker:: DESTINATION ${package_folder})
    esker_links_of(links ${component})
    set(loads "")
    foreach(other IN LISTS ESKER_INSTALLED_COMPONENTS)
        if(esker::${other} IN_LIST links)
            list(APPEND loads ${other})
        endif()
    endforeach()
    string(APPEND ESKER_LINKS
        "set(esker_${component}_loads \"${loads}\")\nset(esker_${component}_links \"${links}\")\n")
    esker_install_pkg_config(${component} ${links})
endforeach()
install(DIRECTORY cmake/needs DESTINATION ${package_folder})
install(DIRECTORY include/esker TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET esker)
    add_dependencies(esker_installable esker)
    install(TARGETS esker)
    install(DIRECTORY ${ESKER_WEB_VIEWER}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/esker/web OPTIONAL)
endif()

configure_file(cmake/esker-config.cmake.in esker-config.cmake @ONLY)
write_basic_package_version_file(esker-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/esker-config.cmake ${PROJECT_BINARY_DIR}/esker-config-version.cmake
    DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
    include(${CMAKE_CURRENT_LIST_DIR}/packages.cmake)
endif()
