find_package(GTest REQUIRED)
include(GoogleTest)

# Adds one test program from every .cpp file in the given folders.
function(esker_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_executable(${name} ${sources})
    esker_configure_target(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    # Tests spend their time in the library; optimising them would only slow the build.
    target_compile_options(${name} PRIVATE -O0 -Wno-conversion -Wno-dangling-else)
    target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
    gtest_discover_tests(${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST)
endfunction()

esker_add_tests(core_tests FOLDERS core project LIBRARIES esker::core)
if(ESKER_FORMATS)
    add_subdirectory(formats)
endif()
if(TARGET esker)
    esker_add_tests(program_tests FOLDERS bake cli LIBRARIES esker::bake)
    esker_use_headers(program_tests nlohmann/json.hpp)
    esker_use_headers(program_tests stb/stb_image.h)
    target_compile_definitions(program_tests PRIVATE ESKER_PROGRAM="$<TARGET_FILE:esker>")
    add_dependencies(program_tests esker)
endif()
if(TARGET esker AND ESKER_INSTALL)
    add_test(NAME Package.TheManualsProgramsBuildAgainstAnInstall COMMAND ${CMAKE_COMMAND}
        -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
        -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/package/check.cmake)
endif()
