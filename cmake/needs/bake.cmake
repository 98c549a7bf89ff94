esker_load(models)
