# The tools of package.json, which scripts/web or `npm ci` installs.
set(ESKER_NODE_TOOLS ${PROJECT_SOURCE_DIR}/node_modules/.bin)
if(NOT EXISTS ${ESKER_NODE_TOOLS}/esbuild)
    message(FATAL_ERROR "The WebAssembly build needs the packages of package.json: run scripts/web, or npm ci")
endif()

# Makes one script of a TypeScript file and all that it imports. Further arguments go to esbuild.
function(esker_bundle output entry)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.ts)
    add_custom_command(OUTPUT ${output}
        COMMAND ${ESKER_NODE_TOOLS}/esbuild ${entry} --bundle --outfile=${output} --log-level=warning ${ARGN}
        DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/src/codec/wasm/unzstd.ts ${PROJECT_SOURCE_DIR}/package-lock.json
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
endfunction()

set(ESKER_NATIVE_PROGRAM ${PROJECT_SOURCE_DIR}/build/bin/esker CACHE FILEPATH "The esker whose server the tests join")
