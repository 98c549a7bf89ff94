# The package that find_package(esker) finds. Each component has its own targets file, so that a program that
# asks for the core alone needs none of the image libraries.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/esker)
get_property(ESKER_COMPONENTS GLOBAL PROPERTY ESKER_COMPONENTS)
foreach(component IN LISTS ESKER_COMPONENTS)
    install(TARGETS esker_${component} EXPORT esker-${component})
    install(EXPORT esker-${component} NAMESPACE esker:: DESTINATION ${package_folder})
    install(FILES cmake/needs/${component}.cmake DESTINATION ${package_folder}/needs OPTIONAL)
endforeach()
install(FILES cmake/needs/meshes.cmake DESTINATION ${package_folder}/needs)
if(TARGET esker)
    install(TARGETS esker)
endif()
install(DIRECTORY include/esker TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

get_target_property(ESKER_CORE_LIBRARIES esker_core LINK_LIBRARIES)
configure_file(cmake/esker-config.cmake.in esker-config.cmake @ONLY)
write_basic_package_version_file(esker-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/esker-config.cmake ${PROJECT_BINARY_DIR}/esker-config-version.cmake
    DESTINATION ${package_folder})
