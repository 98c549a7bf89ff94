find_package(SQLite3 QUIET)
if("PostgreSQL::PostgreSQL" IN_LIST esker_store_links)
    find_package(PostgreSQL QUIET)
endif()
