#!/usr/bin/env bash
# Compiles or runs every fenced example in README.md and docs/, according to its language:
#
#   c        compiles at file scope or as the body of a function; with main(), it also runs
#   opencl   builds, with the flags of a `// options:` line; or fails, after `// expect: error`
#   sh       each ocfe-compile command succeeds, in a folder that holds docs/examples
#
#   examples.sh SOURCE_DIR BUILD_DIR C_COMPILER [C_FLAG...]
set -euo pipefail
shopt -s nullglob
top=$1 build=$2
cc=("${@:3}" -std=gnu17 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types
    -Werror=int-conversion -I "$top/include" -include "$top/test/docs/prelude.h")
export PATH=$build/bin:$PATH OCL_ICD_VENDORS=$build/deps/pocl/etc/OpenCL/vendors
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check_c() {
    if grep -q '\bmain(' "$1"; then
        "${cc[@]}" "$1" -L "$build/lib" -locfe -Wl,-rpath,"$build/lib" -o example && ./example
    else
        "${cc[@]}" -fsyntax-only "$1" ||
            { echo 'int example(void) {' && cat "$1" && echo '}'; } | "${cc[@]}" -fsyntax-only -xc -
    fi
}

check_opencl() {
    local flags status=0 expected=0
    read -ra flags < <(sed -n 's|^// options:||p' "$1" && echo)
    grep -q '^// expect: error' "$1" && expected=1
    ocfe-compile --validate "${flags[@]}" "$1" -o example.spv || status=$?
    ((status == expected))
}

check_sh() {
    local command file
    # Without -r, read joins continued lines.
    # shellcheck disable=SC2162
    while read command; do
        command=${command#build/bin/}
        [[ $command == ocfe-compile* ]] || continue
        [[ $command != *=live* || -d $OCL_ICD_VENDORS ]] || continue
        while read -r file; do
            mkdir -p "$(dirname "$file")"
            [[ -e $file ]] || echo "kernel void ${file//[^a-z]/_}(global int *a) { *a = 1; }" >"$file"
        done < <(grep -oP '[\s=]\K\w[\w/-]*\.cl\b' <<<"$command")
        bash -o pipefail -c "$command" </dev/null || return 1
    done <"$1"
}

checked=0 failed=0
for page in "$top"/*.md "$top"/docs/*.md; do
    [[ $page != */tutorial.md ]] || continue # test/offline/tutorial follows it as a whole
    folder=$scratch/$(basename "$page")
    mkdir -p "$folder/blocks" "$folder/docs"
    cp -r "$top/docs/examples" "$folder/docs"
    cp -r "$top"/docs/examples/* "$folder"
    cd "$folder"
    awk '/^ *```/ { inside = !inside; sub(/^ *```/, ""); out = sprintf("blocks/%04d.%s", NR, $1); next }
         inside { print > out }' "$page"
    for block in blocks/*; do
        check=check_${block##*.}
        declare -F "$check" >/dev/null || continue
        checked=$((checked + 1))
        "$check" "$block" >log 2>&1 && continue
        failed=$((failed + 1))
        echo "${page#"$top"/}: the example at line $((10#${block//[^0-9]/})) fails:"
        tail -n 20 log
    done
done
echo "$checked examples, $failed failed"
((checked > 0 && failed == 0))
