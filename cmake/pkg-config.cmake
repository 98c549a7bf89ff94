# Installs esker.pc for the C API, and esker-<component>.pc for each static library. Further arguments are the
# targets that it links. Paths start from the file itself, so an install may be moved.
function(esker_install_pkg_config component)
    get_target_property(type esker_${component} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")  # A physics adapter is a source file.
        return()
    endif()

    # Each target's pkg-config module, or else its flags.
    set(modules
        hwy::hwy=libhwy Threads::Threads=-pthread ZLIB::ZLIB=zlib JPEG::JPEG=libjpeg PNG::PNG=libpng
        TIFF::TIFF=libtiff-4 OpenEXR::OpenEXR=OpenEXR OpenSSL::SSL=openssl SQLite::SQLite3=sqlite3
        PostgreSQL::PostgreSQL=libpq PkgConfig::ESKER_LUA=lua5.4-c++ esker::md=libmd esker::zstd=libzstd
        esker::gl=epoxy esker::tinygltf=-ltinygltf esker::recast=-lRecast esker::recast=-lDetour
        esker::mesh_libraries=assimp)
    if(ESKER_EMBREE_LIBRARY MATCHES "(embree[0-9])[^/]*$")
        list(APPEND modules esker::mesh_libraries=-l${CMAKE_MATCH_1})
    endif()
    foreach(other IN LISTS ESKER_INSTALLED_COMPONENTS)
        list(APPEND modules esker::${other}=esker-${other})
    endforeach()

    set(name esker-${component})
    set(libs -lesker_${component})
    set(requires "")
    set(cflags "")
    if(component STREQUAL "c")
        set(name esker)
        set(libs -lesker)
    endif()
    foreach(link IN LISTS ARGN)
        set(entries ${modules})
        list(FILTER entries INCLUDE REGEX "^${link}=")
        if(NOT entries)
            message(FATAL_ERROR "cmake/pkg-config.cmake has no module for ${link}, which esker::${component} links.")
        endif()
        list(TRANSFORM entries REPLACE "^.*=" "")
        foreach(entry IN LISTS entries)
            if(entry MATCHES "^-")
                string(APPEND libs " ${entry}")
            else()
                string(APPEND requires " ${entry}")
            endif()
        endforeach()
    endforeach()
    get_target_property(definitions esker_${component} INTERFACE_COMPILE_DEFINITIONS)
    if(definitions)
        list(JOIN definitions " -D" cflags)
        set(cflags " -D${cflags}")
    endif()
    if(esker::recast IN_LIST ARGN)
        string(APPEND cflags " -I${ESKER_RECAST_HEADERS}")
    endif()

    file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/esker.pc.in pkgconfig/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
