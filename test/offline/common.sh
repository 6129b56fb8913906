#!/usr/bin/env bash
# What the tests of shipping kernels share. Sourcing it enters an empty folder.
# shellcheck source=tools/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/common.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
PATH=$build/bin:$PATH
unset OCFE_CACHE_DIR

# exits STATUS COMMAND...: what it prints is left in the file `said`.
exits() {
    local status=0
    "${@:2}" >said 2>&1 || status=$?
    ((status == $1)) || die "status $status, not $1, from: ${*:2}"$'\n'"$(cat said)"
}

# said COUNT TEXT: that many of the lines in `said` hold the text.
said() {
    [[ $(grep -cF -- "$2" said) == "$1" ]] || die "expected $1 of \"$2\" in:"$'\n'"$(cat said)"
}

# holds FILTER FILE: jq finds it true.
holds() { jq -e "$1" "$2" >/dev/null || die "not true: $1"$'\n'"$(cat "$2")"; }
