#!/usr/bin/env bash
# Sets up a runtime for the scripts that run real applications. Source it.
#
# OCFE_RUNTIME is intel (the default), pocl or rusticl.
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

runtime=${OCFE_RUNTIME:-intel}
require intel "$runtime"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export OCL_ICD_VENDORS=$deps/$runtime/etc/OpenCL/vendors

# A C++ application would load the system's C++ library first, which is too old for the runtimes.
launcher=(env LD_PRELOAD="$deps/intel/lib/libstdc++.so.6")
[[ $runtime != rusticl ]] || launcher=("$top/test/with-rusticl" "$deps")

# on_side SIDE PROGRAM...: each side has its own home, since applications cache the binaries that
# they are given. The program is stopped after $time_limit seconds, if that is set.
on_side() {
    mkdir -p "$scratch/$1"
    HOME=$scratch/$1 XDG_CACHE_HOME=$scratch/$1/cache XDG_DATA_HOME=$scratch/$1/data \
        XDG_CONFIG_HOME=$scratch/$1/config timeout "${time_limit:-0}" "${launcher[@]}" "${@:2}"
}
natively() { (unset OPENCL_LAYERS && on_side native "$@"); }
with_layer() { OPENCL_LAYERS=$build/lib/libocfe_layer.so on_side layer "$@"; }

# is_excepted TEST: whether exceptions.tsv lists the test for this runtime.
is_excepted() { cut -f1,2 "$top/test/clients/exceptions.tsv" | grep -qxF "$runtime	$1"; }
