# libmd, for SHA-1, as esker::md.
find_library(ESKER_MD_LIBRARY md)
if(ESKER_MD_LIBRARY AND NOT TARGET esker::md)
    add_library(esker::md INTERFACE IMPORTED)
    target_link_libraries(esker::md INTERFACE ${ESKER_MD_LIBRARY})
endif()
