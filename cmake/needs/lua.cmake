find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(ESKER_LUA QUIET IMPORTED_TARGET lua5.4-c++)
endif()
