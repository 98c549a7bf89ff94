if(TARGET esker_nav)
    esker_add_tests(nav_tests FOLDERS . LIBRARIES esker::nav)
endif()
