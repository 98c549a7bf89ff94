esker_load(codec)
esker_load(formats)
find_dependency(SQLite3)
