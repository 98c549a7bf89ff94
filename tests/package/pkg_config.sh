#!/usr/bin/env bash
# Programs in C and C++ build by pkg-config, and each of its files names all that its library needs.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name esker.pc)")
export PKG_CONFIG_PATH
libraries=$(pkg-config --variable=libdir esker)

read -ra flags < <(pkg-config --cflags --libs esker)
"${CC:-cc}" -std=c99 "$root/tests/capi/everywhere.c" "${flags[@]}" -o in_c
LD_LIBRARY_PATH=$libraries ./in_c "$root/tests/everywhere"

read -ra flags < <(pkg-config --cflags esker-core)
"${CXX:-c++}" -std=c++20 -c "$root/tests/package/game/main.cpp" "${flags[@]}"
for library in "$libraries"/libesker_*.a; do
    component=${library##*_}
    read -ra flags < <(pkg-config --libs "esker-${component%.a}")
    "${CXX:-c++}" main.o -Wl,--whole-archive "$library" -Wl,--no-whole-archive "${flags[@]}" -o in_cpp
    ./in_cpp
done
