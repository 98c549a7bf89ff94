# Assimp and Embree as esker::mesh_libraries. Their own CMake packages ask for more than they install.
find_path(ESKER_ASSIMP_HEADERS assimp/Importer.hpp)
find_library(ESKER_ASSIMP_LIBRARY assimp)
find_path(ESKER_EMBREE_HEADERS NAMES embree4/rtcore.h embree3/rtcore.h)
find_library(ESKER_EMBREE_LIBRARY NAMES embree4 embree3)
if(ESKER_ASSIMP_HEADERS AND ESKER_ASSIMP_LIBRARY AND ESKER_EMBREE_HEADERS AND ESKER_EMBREE_LIBRARY
        AND NOT TARGET esker::mesh_libraries)
    add_library(esker::mesh_libraries INTERFACE IMPORTED)
    target_include_directories(esker::mesh_libraries INTERFACE ${ESKER_ASSIMP_HEADERS} ${ESKER_EMBREE_HEADERS})
    target_link_libraries(esker::mesh_libraries INTERFACE ${ESKER_ASSIMP_LIBRARY} ${ESKER_EMBREE_LIBRARY})
endif()
