esker_add_tests(codec_tests FOLDERS . LIBRARIES esker::codec)
