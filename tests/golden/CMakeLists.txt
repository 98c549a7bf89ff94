# Needs no test library, so that it builds wherever the core does.
add_executable(golden main.cpp)
esker_configure_target(golden)
target_link_libraries(golden PRIVATE esker::core)
if(EMSCRIPTEN)
    target_link_options(golden PRIVATE -sEXIT_RUNTIME -O1)  # The optimiser of wasm takes longer than it saves.
endif()
if(CMAKE_CROSSCOMPILING)
    target_compile_definitions(golden PRIVATE ESKER_EMULATED)
endif()
add_test(NAME Golden.EveryWayOfComputingGivesTheSameHashes COMMAND golden)
