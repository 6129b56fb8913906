#!/usr/bin/env bash
# Uses ocfe as a package, outside the checkout.
#
#   check.sh abi|tree|worker|hardening|tuning|layout|deb|fetch SOURCE_DIR BUILD_DIR
set -euo pipefail
check=$1 top=$2 build=$3
consumer=$top/test/package/consumer
same_llvm=(-DOCFE_LLVM_VERSION="$OCFE_LLVM_VERSION" -DOCFE_LLVM_CONFIG="$OCFE_LLVM_CONFIG")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() { echo "$*" >&2; exit 1; }
none() { ! grep "${@:2}" || fail "$1"; }
skip() { echo "skipped: $*"; exit 77; }

# install_and_move [INSTALL_OPTION...]: sets `prefix` and `libdir`.
install_and_move() {
    cmake --install "$build" --prefix "$scratch/first" "$@" >/dev/null
    prefix="$scratch/moved tree"
    mv first "$prefix"
    libdir=$(dirname "$(find "$prefix" -name libocfe.a)")
}

# compiles_kernel PREFIX
compiles_kernel() {
    "$1/bin/ocfe-compile" --validate "$top/docs/examples/blur.cl" -o worker.spv
    "$1/bin/ocfe-compile" --in-process "$top/docs/examples/blur.cl" -o in-process.spv
    cmp worker.spv in-process.spv
    find "$1" -type f -exec objdump -p {} + 2>/dev/null | grep RUNPATH >search-paths || true
    none "installed files name the build folder" -rIF "$build/" "$1" search-paths
}

check_abi() {
    install_and_move
    ldd "$libdir/libocfe.so" >libraries
    none "libocfe needs more than C" -iE 'llvm|clang|spirv|c\+\+' libraries
    objdump -p "$libdir/libocfe.so" | grep 'SONAME *libocfe\.so\.[0-9]*$'

    grep -rhoP '^OCFE_API[^(]*\K\bocfe_\w+' "$prefix/include" | sort >declared
    [[ -s declared ]]
    nm -D --defined-only "$libdir/libocfe.so" | awk '$2 != "A" { print $3 }' | sort >exported
    sed 's/$/@@OCFE_0/' declared | sort | diff - exported
    nm -g --defined-only "$libdir/libocfe.a" | awk 'NF == 3 { print $3 }' | sort | diff declared -
    nm -D --defined-only "$libdir/libocfe_opencl_clang.so" | awk '{ print $3 }' | LC_ALL=C sort |
        diff <(printf '%s\n' CheckCompileOptions Compile) -

    local strict=(-pedantic-errors -Wall -Wextra -Werror -fsyntax-only -I "$prefix/include")
    "$CC" -std=c99 "${strict[@]}" "$consumer/main.c"
    "$CXX" -std=c++11 "${strict[@]}" -x c++ "$consumer/main.c"
}

check_tree() {
    install_and_move
    compiles_kernel "$prefix"
    "$build/test/bin/test_opencl_clang" "$libdir/libocfe_opencl_clang.so"

    cmake -S "$consumer" -B found -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build found
    found/with-kernel
    found/with-shared
    found/with-static "$libdir/ocfe"
    cp found/with-static "$prefix/bin"
    "$prefix/bin/with-static"

    PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs ocfe |
        xargs "$CC" "$consumer/main.c" -o with-pkg-config
    LD_LIBRARY_PATH=$libdir ./with-pkg-config

    grep -q sub_group_mask_ballot "$prefix/share/ocfe/editor.h"
    cmp "$top/docs/ocfe-compile.1" "$prefix/share/man/man1/ocfe-compile.1"
}

check_worker() {
    install_and_move
    local worker=$libdir/ocfe/ocfe-worker
    names_the_worker() {
        local status=0
        "$prefix/bin/ocfe-compile" "$top/docs/examples/blur.cl" -o out.spv 2>message || status=$?
        cat message
        [[ $status == 3 && ! -e out.spv ]] || fail "the exit status is $status"
        grep -q "$prefix/.*ocfe/ocfe-worker" message || fail "the message lacks the worker's path"
    }
    rm "$worker"
    names_the_worker
    printf '#!/bin/sh\nyes "another version" | head -c 4096 >&0\n' >"$worker"
    chmod +x "$worker"
    names_the_worker
}

# is_hardened FILE
is_hardened() {
    LC_ALL=C readelf --wide --program-headers --dynamic "$1" >headers
    grep -q 'file type is DYN' headers || fail "$1 is not position-independent"
    grep -qE 'GNU_STACK.* RW  ' headers || fail "$1 does not forbid code on the stack"
    grep -q GNU_RELRO headers || fail "$1 has no RELRO"
    grep -qE 'FLAGS.*NOW' headers || fail "$1 binds lazily"
    none "$1 has code that can be written" -E 'LOAD.* RWE |TEXTREL' headers
    if [[ $BUILT_WITH == *-fstack-protector-strong* ]]; then
        nm -D "$1" | grep __stack_chk_fail >/dev/null || fail "$1 was built without CFLAGS"
    fi
}

# Packagers strip, which rewrites the headers. The worker's translator is as the distribution made it.
check_hardening() {
    install_and_move --strip
    local file
    for file in "$build/lib/ocfe/ocfe-worker" "$prefix/bin/ocfe-compile" "$libdir"/*.so \
        "$libdir"/ocfe/{ocfe-worker,libocfe-engine.so}; do
        is_hardened "$file"
    done
    compiles_kernel "$prefix"
}

check_tuning() {
    configure() {
        cmake -S "$top" -B tuned -G Ninja "${same_llvm[@]}" -DOCFE_BUILD_TESTS=OFF "$@" >output 2>&1
    }
    ! configure -DOCFE_STATIC_LLVM=OFF -DOCFE_LAY_OUT=ON || fail "a layout was promised in vain"
    grep 'OCFE_LAY_OUT is ON, but the worker uses the shared LLVM' output
    configure -DOCFE_LAY_OUT=AUTO
    grep 'OCFE_LAY_OUT *off, since the worker uses the shared LLVM' output

    local lay_out=("$top/tools/ocfe-worker/lay-out" "$scratch/ocfe-worker" false false)
    ! "${lay_out[@]}" ON || fail "a layout that was asked for failed, and the build went on"
    "${lay_out[@]}" AUTO
}

# With AUTO, the build goes on without the layout if a step of it fails.
check_layout() {
    objdump -h "$build/lib/ocfe/ocfe-worker" | grep -F .text.cold || fail "the worker is not laid out"
}

check_deb() {
    command -v dpkg-shlibdeps >/dev/null || skip "dpkg-shlibdeps is not installed"
    dpkg-query --search "$(realpath "$TRANSLATOR")" || skip "the translator is not from a package"
    cpack --config "$build/CPackConfig.cmake" -B . -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd
    dpkg-deb --field ocfe_*.deb Depends | tee depends
    for package in libllvm libclang-cpp libllvmspirvlib libc6; do
        grep -qE "${package}[0-9.]* \(>= " depends || fail "the package asks for no version of $package"
    done
    dpkg-deb --extract ocfe_*.deb root
    compiles_kernel root/usr
}

check_fetch() {
    git init -q -b main origin
    cp -r "$top"/{CMakeLists.txt,LICENSE,cmake,docs,include,lib,tools} origin
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@localhost commit -q -m ocfe
    export CCACHE_BASEDIR=$scratch # so that the next run, in another folder, finds the objects
    cmake -S "$consumer" -B fetched -G Ninja -DOCFE_URL="file://$scratch/origin" -DOCFE_LAY_OUT=OFF \
        "${same_llvm[@]}"
    cmake --build fetched --parallel "$(nproc)" --target with-shared with-static with-kernel
    fetched/with-kernel
    fetched/with-shared
    fetched/with-static fetched/_deps/ocfe-build/lib/ocfe
}

"check_$check"
