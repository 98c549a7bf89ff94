add_test(NAME Package.TheManualsProgramsBuildAgainstAnInstall COMMAND ${CMAKE_COMMAND}
    -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -DWITH_C=${ESKER_C} -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)

function(esker_add_package_test name script)
    add_test(NAME Package.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    set_tests_properties(Package.${name} PROPERTIES
        ENVIRONMENT "ESKER_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
endfunction()

esker_add_package_test(ASubprojectNeedsOnlyWhatIsAskedFor subproject.sh)
esker_add_package_test(TheTutorialWorksAsWritten tutorial.sh)
set_property(TEST Package.TheTutorialWorksAsWritten APPEND PROPERTY ENVIRONMENT "ESKER_DRAWS=$<TARGET_EXISTS:esker::render>")
if(TARGET esker::c)
    esker_add_package_test(AnInstallNeedsOnlyWhatIsAskedFor find_package.sh)
    esker_add_package_test(ProgramsBuildByPkgConfig pkg_config.sh)
endif()
find_program(ESKER_SHLIBDEPS dpkg-shlibdeps)
if(ESKER_SHLIBDEPS)
    esker_add_package_test(TheDebIsWholeAndBakes deb.sh)
endif()
