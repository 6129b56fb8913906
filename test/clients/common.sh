#!/usr/bin/env bash
# Sets up Intel's runtime for the scripts that run real applications. Source it.
# shellcheck source=tools/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/common.sh"

deps=$build/deps

# require NAME...: ends the script as skipped, or in CI as failed, unless deps/NAME is there.
require() {
    local name
    for name; do
        [[ ! -e $deps/$name ]] || continue
        say "skipped: $deps/$name is missing; test/install-deps installs it"
        [[ ${CI:-} == true ]] && exit 1
        exit 77
    done
}

require intel
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export OCL_ICD_VENDORS=$deps/intel/etc/OpenCL/vendors

# Each side has its own home, since applications cache the binaries that they are given.
# A C++ application would load the system's C++ library first, which is too old for the runtime.
on_side() {
    mkdir -p "$scratch/$1"
    HOME=$scratch/$1 XDG_CACHE_HOME=$scratch/$1/cache XDG_DATA_HOME=$scratch/$1/data \
        XDG_CONFIG_HOME=$scratch/$1/config LD_PRELOAD=$deps/intel/lib/libstdc++.so.6 "${@:2}"
}
natively() { on_side native env -u OPENCL_LAYERS "$@"; }
with_layer() { on_side layer env OPENCL_LAYERS="$build/lib/libocfe_layer.so" "$@"; }
