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
    target_compile_options(${name} PRIVATE -O0 -Wno-conversion)
    target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
    gtest_discover_tests(${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST)
endfunction()

if(ESKER_FORMATS)
    add_subdirectory(formats)
endif()
