esker_load(formats)
