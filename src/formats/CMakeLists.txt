# Other programs' files, and the default file access.
