# The web viewer, as static files in web/ of the build folder.
set(site ${PROJECT_BINARY_DIR}/web)

file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp)
add_executable(esker_web_engine ${sources} ../editor/view/pilot.cpp)
esker_configure_target(esker_web_engine)
esker_group_by_folder(esker_web_engine ${sources})
esker_use_headers(esker_web_engine glm/glm.hpp)
target_include_directories(esker_web_engine PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_compile_options(esker_web_engine PRIVATE -Os -frtti)  # Embind needs RTTI.
target_link_libraries(esker_web_engine PRIVATE esker::render esker::sync)
# The code is optimised already: at -O1 the link leaves out wasm-opt, which is slow.
target_link_options(esker_web_engine PRIVATE -O1 -Wl,--strip-all --bind --no-entry
    -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=worker -sEXPORTED_RUNTIME_METHODS=GL
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0 -sTOTAL_STACK=2MB)
set_target_properties(esker_web_engine PROPERTIES OUTPUT_NAME engine RUNTIME_OUTPUT_DIRECTORY ${site})

esker_bundle(${site}/page.js page/main.ts --format=iife --target=es2022 --minify)
esker_bundle(${site}/worker.js worker/main.ts --format=iife --target=es2022 --minify)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/static static/*)
foreach(file IN LISTS files)
    add_custom_command(OUTPUT ${site}/${file} DEPENDS static/${file} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/static/${file} ${site}/${file})
endforeach()
list(TRANSFORM files PREPEND ${site}/)
add_custom_target(esker_web ALL DEPENDS ${site}/page.js ${site}/worker.js ${files})
add_dependencies(esker_web esker_web_engine)
