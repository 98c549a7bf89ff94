find_package(OpenSSL QUIET)
