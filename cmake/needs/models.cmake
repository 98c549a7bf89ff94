# What reads models, as esker::tinygltf.
if(COMMAND esker_load)
    esker_load(formats)
endif()
find_library(ESKER_TINYGLTF_LIBRARY tinygltf REQUIRED)
if(NOT TARGET esker::tinygltf)
    add_library(esker::tinygltf INTERFACE IMPORTED GLOBAL)
    target_link_libraries(esker::tinygltf INTERFACE ${ESKER_TINYGLTF_LIBRARY})
endif()
