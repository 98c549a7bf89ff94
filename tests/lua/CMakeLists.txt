if(TARGET esker_lua)
    esker_add_tests(lua_tests FOLDERS . LIBRARIES esker::lua)
    # The files share their headers, which take most of the time.
    set_target_properties(lua_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE BATCH)
    if(TARGET esker_nav)
        target_compile_definitions(lua_tests PRIVATE ESKER_HAS_NAV)
    endif()
endif()
