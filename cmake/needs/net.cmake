esker_load(sync)
find_dependency(OpenSSL)
find_dependency(Threads)
