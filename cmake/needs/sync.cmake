esker_load(codec)
