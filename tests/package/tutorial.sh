#!/usr/bin/env bash
# Follows docs/tutorial.md against an install: writes its files and runs its commands, in their order.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
export CMAKE_PREFIX_PATH=$work/prefix

# Its pictures are tiny, and a program without graphics draws none.
esker() {
    if [[ $1 != render ]]; then
        prefix/bin/esker "$@"
    elif [[ $ESKER_DRAWS == 1 ]]; then
        prefix/bin/esker "$@" --size 64x36 --samples 1 --detail 0.1 --software
    fi
}
export -f esker

language=
while IFS= read -r line; do
    case $language:$line in
    :'```'*) language=${line#'```'} ;;
    *:'```') language= ;;
    :*) ;;
    sh:*) bash -ec "$line" </dev/null >>said 2>&1 || fail "This failed: $line"$'\n'"$(cat said)" ;;
    toml:*) echo "$line" >>world.toml ;;
    cpp:*) echo "$line" >>main.cpp ;;
    cmake:*) echo "$line" >>CMakeLists.txt ;;
    *) fail "The tutorial has a block of $language, which nothing runs." ;;
    esac
done <"$root/docs/tutorial.md"

if grep '^warning:' said; then fail "The tutorial draws a warning."; fi
grep -q 'upload a mesh' said || fail "The game streamed no mesh."
grep -q '^-200,-280  height 19\.' said || fail "The player does not stand on the ground."
grep -q '^-200,-280  height 17\.' said || fail "The save has no pit of 2 m."
[[ -s unity/EskerImporter.cs && $(wc -l <unity/roads.csv) -gt 100 ]] || fail "The export lacks its script or its road."
esker query world.toml -200,-240 | grep -q 'slope 0  dirt 1$' || fail "The village is not level and bare."
esker query world.toml -820,-490 | grep -q 'height [1-3]\..* path' || fail "The road does not end just above the sea."
