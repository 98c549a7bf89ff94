#!/usr/bin/env bash
# A game fetches the last commit by its git URL, and builds the core. It takes minutes, so ctest leaves it out.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

write_game 'include(FetchContent)' \
    "FetchContent_Declare(esker GIT_REPOSITORY \"file://$root\" GIT_TAG $(git -C "$root" rev-parse HEAD))" \
    'FetchContent_MakeAvailable(esker)'
configure_game
expect_no_search zstd protozero
run_game
