#!/usr/bin/env bash
# What the set-up, test and lint scripts share. Source it; it runs nothing.
set -euo pipefail

top=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$(realpath -m "${OCFE_BUILD_DIR:-$top/build}")

say() { echo "${0##*/}: $*" >&2; }
die() { say "$@"; exit 1; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# For downloads, which fail now and then.
retry() { "$@" || { sleep 5; "$@"; } || { sleep 30; "$@"; }; }

# build_project CMAKE_OPTION...
build_project() {
    [[ -f $build/CMakeCache.txt ]] || set -- -G Ninja "$@"
    [[ -z ${OCFE_LLVM_VERSION:-} ]] || set -- "-DOCFE_LLVM_VERSION=$OCFE_LLVM_VERSION" "$@"
    cmake -S "$top" -B "$build" "$@"
    cmake --build "$build" --parallel "$(nproc)"
}
