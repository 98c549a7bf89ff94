esker_add_tests(sync_tests TOGETHER FOLDERS . LIBRARIES esker::sync)
