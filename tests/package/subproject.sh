#!/usr/bin/env bash
# Inside another project, Esker looks only for what is asked for. fetched.sh also compiles it.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

adding="add_subdirectory(\"$root\" esker)"

expect_libraries() {
    local found
    found=$(ninja -C built -t targets all | sed -n 's/^libesker_\{0,1\}\([a-z]*\)\.[a-z]*: .*/\1/p' | sort | xargs)
    [[ $found == "$*" ]] || fail "Expected the libraries \"$*\", not \"$found\"."
}

write_game "$adding"
configure_game
expect_no_search zstd protozero
expect_libraries core
grep -qx 'CMAKE_BUILD_TYPE:STRING=' built/CMakeCache.txt || fail "The game's build type was changed."
cmake --install built --prefix prefix
[[ ! -e prefix ]] || fail "Esker is installed with the game."

write_game 'set(ESKER_COMPONENTS sync)' "$adding"
configure_game
expect_no_search
expect_libraries codec core sync

write_game 'set(ESKER_COMPONENTS caves)' "$adding"
expect_refusal 'ESKER_COMPONENTS names "caves"'
