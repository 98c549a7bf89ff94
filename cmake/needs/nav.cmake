# Recast and Detour as esker::recast. Not every build of them comes with a CMake package.
find_path(ESKER_RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation)
find_library(ESKER_RECAST_LIBRARY Recast)
find_library(ESKER_DETOUR_LIBRARY Detour)
if(ESKER_RECAST_HEADERS AND ESKER_RECAST_LIBRARY AND ESKER_DETOUR_LIBRARY AND NOT TARGET esker::recast)
    add_library(esker::recast INTERFACE IMPORTED)
    target_include_directories(esker::recast INTERFACE ${ESKER_RECAST_HEADERS})
    target_link_libraries(esker::recast INTERFACE ${ESKER_RECAST_LIBRARY} ${ESKER_DETOUR_LIBRARY})
endif()
