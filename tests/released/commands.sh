#!/usr/bin/env bash
# commands.sh ESKER [LIST]: prints each command with each of its options, or fails if one in LIST is gone.
set -euo pipefail
export LC_ALL=C
esker=$1

options() {
    for command in $("$esker" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        "$esker" "$command" --help | grep -oE '^  -[-a-z0-9,]+' | tr ',' '\n' | sed "s/^ */$command /"
    done | sort
}

if [[ $# == 1 ]]; then
    options
    exit
fi
gone=$(options | comm -13 - "$2")
[[ -z $gone ]] || {
    printf 'These were released, and are gone:\n%s\n' "$gone" >&2
    exit 1
}
