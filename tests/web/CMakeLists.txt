# Chromium drives the viewer, hosted by the program of the release build.
add_test(NAME Web.Viewer COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/viewer.test.mjs)
set_tests_properties(Web.Viewer PROPERTIES PROCESSORS 2 TIMEOUT 600
    ENVIRONMENT "ESKER_PROGRAM=${ESKER_NATIVE_PROGRAM};ESKER_SITE=${PROJECT_BINARY_DIR}/web")
