#!/usr/bin/env bash
# find_package needs the libraries of the components that it is asked for, and no others.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
export CMAKE_PREFIX_PATH=$work/prefix

write_game 'find_package(esker 1.0 REQUIRED COMPONENTS core)'
configure_game
expect_no_search zstd
run_game

write_game 'find_package(esker REQUIRED)' 'if(TARGET esker::bake)' 'message(FATAL_ERROR "It cannot link")' 'endif()'
configure_game -DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON

write_game 'find_package(esker REQUIRED COMPONENTS bake)'
expect_refusal "esker::formats needs the library of PNG::PNG" -DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON
write_game 'find_package(esker REQUIRED COMPONENTS caves)'
expect_refusal 'no component "caves"'

# A C project, with neither a C++ compiler nor Highway.
write_game
printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(game C)' 'find_package(esker REQUIRED COMPONENTS c)' \
    "add_executable(game \"$root/tests/capi/everywhere.c\")" 'target_link_libraries(game PRIVATE esker::c)' \
    >game/CMakeLists.txt
configure_game -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
cmake --build built
built/game "$root/tests/everywhere"
