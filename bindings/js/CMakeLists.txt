# The npm package, in the folder `package` of the build.
set(package ${PROJECT_BINARY_DIR}/package)
set(here ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB scripts CONFIGURE_DEPENDS src/*.ts)

esker_bundle(${here}/check_abi.mjs native/check_abi.ts --format=esm --platform=node)
add_custom_command(OUTPUT abi.inc exports.json COMMAND node check_abi.mjs . DEPENDS ${here}/check_abi.mjs)

add_executable(esker_wasm native/glue.cpp ${here}/abi.inc)
esker_configure_target(esker_wasm)
target_include_directories(esker_wasm PRIVATE ${here})
target_link_libraries(esker_wasm PRIVATE esker::c)
set_target_properties(esker_wasm PROPERTIES
    OUTPUT_NAME esker SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${package} LINK_DEPENDS ${here}/exports.json)
target_link_options(esker_wasm PRIVATE
    -Os -msimd128 -sSTANDALONE_WASM --no-entry -sEXPORTED_FUNCTIONS=@${here}/exports.json
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -sTOTAL_STACK=1MB -sINITIAL_MEMORY=2MB)

esker_bundle(${package}/esker.js src/index.ts --format=esm --target=es2022)
add_custom_command(OUTPUT ${package}/types/index.d.ts
    COMMAND ${ESKER_NODE_TOOLS}/tsc --project ${CMAKE_CURRENT_SOURCE_DIR}/tsconfig.types.json --outDir types
    COMMAND ${CMAKE_COMMAND} -E copy_directory types/bindings/js/src ${package}/types
    DEPENDS ${scripts} tsconfig.types.json VERBATIM)
add_custom_target(esker_package ALL DEPENDS esker_wasm ${package}/esker.js ${package}/types/index.d.ts)

configure_file(package.json.in ${package}/package.json @ONLY)
configure_file(README.md ${package} COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${package} COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/node_modules/fzstd/LICENSE ${package}/licences/fzstd.txt COPYONLY)
foreach(name emscripten libfmt-dev libhwy-dev libprotozero-dev libtomlplusplus-dev libxxhash-dev)
    if(EXISTS /usr/share/doc/${name}/copyright)
        configure_file(/usr/share/doc/${name}/copyright ${package}/licences/${name}.txt COPYONLY)
    endif()
endforeach()
