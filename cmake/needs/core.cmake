find_package(Threads QUIET)
if("hwy::hwy" IN_LIST esker_core_links)
    find_package(hwy CONFIG QUIET)
endif()
