# WebAssembly, run under node: the Emscripten of $EMSDK, or else Debian's.
if(DEFINED ENV{EMSDK})
    include($ENV{EMSDK}/upstream/emscripten/cmake/Modules/Platform/Emscripten.cmake)
else()
    include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
endif()
# Damaged messages and a lack of memory are caught as exceptions.
set(CMAKE_CXX_FLAGS_INIT -fwasm-exceptions)
set(CMAKE_EXE_LINKER_FLAGS_INIT -sALLOW_MEMORY_GROWTH)
# Emscripten 3.1.6 hands a file's path to fetch() if node has one, so its programs are run without.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-experimental-fetch)
