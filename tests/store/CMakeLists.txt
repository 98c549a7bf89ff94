find_package(SQLite3 REQUIRED)
esker_add_tests(store_tests TOGETHER FOLDERS . LIBRARIES esker::store SQLite::SQLite3)
