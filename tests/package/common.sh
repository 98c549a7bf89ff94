# shellcheck shell=bash
# Shared by the tests of the packages. Each works in a folder of its own, outside the checkout.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${ESKER_BUILD:-$root/build}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "$*" >&2
    exit 1
}

# Installs the build, and moves the install to $work/prefix.
install_and_move() {
    cmake --install "$build" --prefix "$work/first" >/dev/null
    mv first prefix
}

# Writes a project that gets Esker by the given lines, and links its core.
write_game() {
    rm -rf game built
    mkdir game
    cp "$root/tests/package/game/main.cpp" game
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(game CXX)' "$@" \
        'add_executable(game main.cpp)' 'target_link_libraries(game PRIVATE esker::core)' >game/CMakeLists.txt
}

configure_game() {
    cmake -S game -B built -G Ninja --no-warn-unused-cli "$@"
}

run_game() {
    cmake --build built
    built/game
}

# Expects configuring to fail with the given text. Further arguments go to CMake.
expect_refusal() {
    local said
    if said=$(configure_game "${@:2}" 2>&1); then fail "Nothing was refused, but should be with: $1"; fi
    [[ $(tr -s ' \n' ' ' <<<"$said") == *"$1"* ]] || fail "Expected \"$1\" in: $said"
}

# Expects that CMake has looked for no library of formats, store, net, lua, nav, physics or render, nor for further ones.
expect_no_search() {
    local names=(zlib png jpeg tiff openexr assimp embree gltf md_library stb sqlite postgres openssl boost
        lua recast bullet_include jolt_dir epoxy glfw imgui "$@")
    if grep -v '^[/#]' built/CMakeCache.txt | cut -d: -f1 | grep -iF "${names[@]/#/-e}"; then
        fail "These were looked for, but not asked for."
    fi
}
