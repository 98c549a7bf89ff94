# What the renderer links, as esker::gl. libepoxy finds the GL driver at run time.
find_library(ESKER_EPOXY_LIBRARY epoxy)
if(ESKER_EPOXY_LIBRARY AND NOT TARGET esker::gl)
    add_library(esker::gl INTERFACE IMPORTED GLOBAL)
    target_link_libraries(esker::gl INTERFACE ${ESKER_EPOXY_LIBRARY} ${CMAKE_DL_LIBS})
endif()
