esker_load(codec)
esker_load(formats)
find_dependency(SQLite3)
find_package(PostgreSQL QUIET)  # Needed only if Esker was built with it.
