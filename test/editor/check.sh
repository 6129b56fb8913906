#!/usr/bin/env bash
# With editor.h, stock Clang must accept every kernel that uses what ocfe adds, and refuse wrong
# calls as ocfe does. It tries the Clang that ocfe is built with, and the newest that is installed.
#
#   check.sh SOURCE_DIR BUILD_DIR CLANG
set -euo pipefail
top=$1 build=$2
[[ -x $3 ]] || exit 77
newest=$(printf '%s\n' /usr/lib/llvm-*/bin/clang | sort -V | tail -n 1)
[[ -x $newest && ! $newest -ef $3 ]] || newest=
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# One test kernel defines a macro with the name of a complex function.
check() {
    "$clang" --target=spir64 -include "$build/share/ocfe/editor.h" -fsyntax-only -Werror \
        -Wno-macro-redefined "$@"
}

# A line for each set of options that the file needs.
variants() {
    case ${1#"$top"/} in
    test/library/complex.cl)
        echo -DT=cfloat -DGROUP=work_group -DSUB=0 -DOP=mul -DLANES=0 -DMOVES=1
        echo -DT=cdouble -DGROUP=sub_group -DSUB=1 -DOP=add -DLANES=8 -DMOVES=1
        echo -DT=chalf -DGROUP=sub_group -DSUB=1 -DOP=mul -DLANES=0 -DMOVES=1
        ;;
    test/library/sub_groups.cl) printf -- '-cl-std=CL3.0 -DMASKS=1 -DHELPER=%d\n' 0 1 ;;
    test/library/mask.cl) printf -- '-cl-std=CL%s\n' 1.2 2.0 3.0 ;;
    tools/* | test/released/*) echo -cl-std=CL3.0 ;;
    test/library/*) printf -- '-DT=%s\n' chalf cfloat cdouble ;;
    *) sed -n 's|^// options: *||p' "$1" | grep . || echo ;;
    esac
}

for page in complex-algorithms sub-group-masks specialisation; do
    awk '/^```/ { inside = /opencl/; next } inside' "$top/docs/$page.md" >"$scratch/$page.cl"
done
mapfile -t kernels < <(grep -rlE --include='*.cl' 'EXTENSION cl_ocfe_|__spirv_SpecConstant' \
    "$top"/{docs,test,tools} "$scratch" | xargs -d '\n' grep -L '^// expect: error')
((${#kernels[@]} >= 20))

wrong_calls=('sub_group_mask_count(*n)' 'sub_group_mask_test(m)' 'sub_group_mask_from(1.5f)' 'm & m'
    'sub_group_mask_extract_bits(m, *n)' 'sub_group_mask_cont(m)' 'creal(m)' 'sqrt(*z)' 'cpow(*z)'
    'work_group_reduce_max(*z)' 'work_group_reduce_mul((cfloat2){0})' 'sub_group_shuffle(*z)'
    'work_group_joint_reduce_add(z)' 'as_float4(*z)' '__spirv_SpecConstant(1, (int2)0)')
{
    printf '#pragma OPENCL EXTENSION cl_ocfe_%s : enable\n' complex_algorithms sub_group_mask
    echo 'kernel void k(global cfloat *z, global float2 *n) { sub_group_mask m = sub_group_mask_empty();'
    printf '(void)(%s);\n' "${wrong_calls[@]}"
    echo '}'
} >"$scratch/wrong.cl"

# refuses_each COMMAND...
refuses_each() {
    { "$@" "$scratch/wrong.cl" 2>&1 || true; } | sed -n 's/^[^ ]*wrong.cl:\([0-9]*\):[0-9]*: error.*/\1/p' |
        uniq | diff - <(seq 4 $((${#wrong_calls[@]} + 3)))
}

refuses_each "$build/bin/ocfe-compile" -cl-std=CL3.0 -fsyntax-only -include "$build/share/ocfe/editor.h"
for clang in "$3" $newest; do
    for kernel in "${kernels[@]}"; do
        while read -ra options; do
            check "${options[@]}" "$kernel"
        done < <(variants "$kernel")
    done
    refuses_each check -cl-std=CL3.0 -ferror-limit=0
    echo "$clang accepts ${#kernels[@]} files and refuses ${#wrong_calls[@]} calls"
done
