esker_add_tests(released_tests FOLDERS . LIBRARIES esker::store esker::sync)

add_executable(esker-freeze freeze/main.cpp)
esker_configure_target(esker-freeze)
target_compile_options(esker-freeze PRIVATE -O0 -Wno-conversion)
target_include_directories(esker-freeze PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(esker-freeze PRIVATE esker::store esker::sync)

# They are users' programs, so they get neither our warnings nor our private headers.
add_executable(released_cpp 1/program.cpp)
target_link_libraries(released_cpp PRIVATE esker::store esker::sync)
add_test(NAME Released.CppStillRuns COMMAND released_cpp)
if(TARGET esker::c)
    enable_language(C)
    add_executable(released_c 1/program.c)
    set_target_properties(released_c PROPERTIES LINKER_LANGUAGE CXX)  # That brings the sanitizers' runtime.
    target_link_libraries(released_c PRIVATE esker::c)
    add_test(NAME Released.CStillRuns COMMAND released_c)
endif()
if(TARGET esker AND TARGET esker::lua)
    add_test(NAME Released.LuaStillRuns COMMAND esker run ${CMAKE_CURRENT_SOURCE_DIR}/1/program.lua)
endif()
if(TARGET esker)
    add_test(NAME Released.EveryCommandAndOptionIsStillThere
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh $<TARGET_FILE:esker> ${CMAKE_CURRENT_SOURCE_DIR}/1/commands.txt)
endif()
