# The archive and the .deb that CPack makes of an install.

# The notices of the libraries that are compiled in, as Debian's packages of them give them.
set(compiled_in libhwy-dev libfmt-dev libtomlplusplus-dev libxxhash-dev)
if(TARGET esker_codec)
    list(APPEND compiled_in libprotozero-dev)
endif()
if(TARGET esker_formats)
    list(APPEND compiled_in libfast-float-dev nlohmann-json3-dev libstb-dev libglm-dev)
endif()
if(TARGET esker)
    list(APPEND compiled_in libcli11-dev libimgui-dev emscripten)
    install(FILES node_modules/fzstd/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME fzstd OPTIONAL)
endif()
if(MINGW)
    list(APPEND compiled_in mingw-w64-common)
endif()
foreach(package IN LISTS compiled_in)
    install(FILES /usr/share/doc/${package}/copyright
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package} OPTIONAL)
endforeach()
install(FILES LICENSE TYPE DOC RENAME copyright)  # Debian's name for it, which slim systems keep too.

set(CPACK_PACKAGE_CONTACT "The Esker authors" CACHE STRING "The maintainer of the .deb, as Name <address>")
set(CPACK_PACKAGE_VENDOR "The Esker authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER esker-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR TGZ)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Generates, erodes, paints, plants, streams and draws worlds from a short recipe
or an elevation file, with the same ground on every machine. This package has
the esker program, the C and C++ libraries, and their headers.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)  # Which also runs ldconfig.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# What dpkg-shlibdeps cannot see: the static core's library, and the GL that is loaded at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libhwy-dev)
if(TARGET esker_render)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libegl1, libgl1, libgles2, libgl1-mesa-dri")
endif()
# For linking the other static libraries.
set(suggested zlib1g-dev libpng-dev libjpeg-dev libtiff-dev libopenexr-dev libmd-dev libassimp-dev libembree-dev
    libtinygltf-dev libzstd-dev libsqlite3-dev libpq-dev libssl-dev libbullet-dev librecast-dev liblua5.4-dev
    libepoxy-dev pkg-config)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
