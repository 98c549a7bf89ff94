# Writes text files as C++ initialisers, {"name", "text"}, for a target to include as `output`. `naming` is NAME,
# or NAME_WE to leave off the extension.
function(esker_embed_texts target pattern output naming)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(entries "")
    foreach(file IN LISTS files)
        get_filename_component(name ${file} ${naming})
        file(READ ${file} text)
        string(APPEND entries "{\"${name}\", R\"text(${text})text\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${output} CONTENT "@entries@" @ONLY)
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
