find_dependency(zstd CONFIG)
