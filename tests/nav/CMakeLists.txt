if(TARGET esker_nav)
    esker_add_tests(nav_tests TOGETHER FOLDERS . LIBRARIES esker::nav)
endif()
