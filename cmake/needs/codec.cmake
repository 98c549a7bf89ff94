# zstd, shared or static, as esker::zstd.
find_package(zstd CONFIG QUIET)
foreach(esker_zstd zstd::libzstd_shared zstd::libzstd_static)
    if(TARGET ${esker_zstd} AND NOT TARGET esker::zstd)
        add_library(esker::zstd INTERFACE IMPORTED)
        target_link_libraries(esker::zstd INTERFACE ${esker_zstd})
    endif()
endforeach()
