# What reads models, as esker::tinygltf.
find_library(ESKER_TINYGLTF_LIBRARY tinygltf)
if(ESKER_TINYGLTF_LIBRARY AND NOT TARGET esker::tinygltf)
    add_library(esker::tinygltf INTERFACE IMPORTED GLOBAL)
    target_link_libraries(esker::tinygltf INTERFACE ${ESKER_TINYGLTF_LIBRARY})
endif()
