#!/usr/bin/env bash
# The --link mode of test/clients/ocloc, which sources it. With only the link to opencl-clang
# changed, ocloc must:
#
# - build each kernel of ocloc-kernels, and link two objects;
# - build each program that it builds by itself, with the same information on kernel arguments;
# - make at most 2% more machine code for those in total.
: "${top:?}" "${build:?}" "${scratch:?}" "${choice?}"

mkdir "$scratch/link"
ln -s "$build/lib/libocfe_opencl_clang.so" "$scratch/link/libopencl-clang.so.14"
linked() { first_folder=$scratch/link "$@"; }

# make_binary NAME GPU FILE OPTIONS [FLAG...]: makes $scratch/binaries/NAME, which is ELF.
make_binary() {
    rm -f "$scratch/binaries/$1"
    compile "$2" "$3" -options "$4 -I ${3%/*}" --format zebin -output "$1" -output_no_suffix \
        "${@:5}" >"$scratch/log" 2>&1
}

code_bytes() {
    local total=0 size
    for size in $(readelf -SW "$scratch/binaries/$1" | sed -n 's/.*\] \.text//p' |
        awk '{ for (i = 1; i < NF; i++) if ($i == "PROGBITS") print $(i + 3) }'); do
        total=$((total + 16#$size))
    done
    echo "$total"
}

# ocloc leaves a function that it does not know undefined, and succeeds.
is_whole() { (($(code_bytes "$1") > 0)) && ! readelf -sW "$scratch/binaries/$1" | grep 'UND _Z'; }

# A line for each kernel, since their order is free.
argument_information() {
    sed -n '/^kernels_misc_info:/,/^\.\.\./p' "$scratch/binaries/$1" | grep -a '^ ' |
        tr -d '\n' | sed 's/  - name:/\n/g' | sort
}

failed() {
    echo "FAILED 0 0 $1 $2"
    { echo "== $*"; tail -n 15 "$scratch/log"; } >&2
}

# compare GPU FILE OPTIONS: prints the outcome, the two sizes of machine code, the GPU and the file.
compare() {
    [[ -f $2 ]] || die "$2 is missing"
    if ! make_binary own "$@"; then
        echo "refused 0 0 $1 $2"
    elif linked make_binary ocfe "$@" &&
        diff <(argument_information own) <(argument_information ocfe) >"$scratch/log"; then
        echo "passed $(code_bytes own) $(code_bytes ocfe) $1 $2"
    elif runtime=ocloc is_excepted "$1 ${2##*/}"; then
        echo "excepted 0 0 $1 $2"
    else
        failed "$@"
    fi
}

# The kernels named ocfe_* use ocfe's own extensions, so they also show that the link is in effect.
judge_kernel() {
    local options driver gpus gpu
    options=$(sed -n 's|^// options: *||p' "$1")
    driver=$(sed -n 's|^// driver: *||p' "$1")
    gpus=$(sed -n 's|^// gpus: *||p' "$1")
    for gpu in ${gpus:-$2}; do
        if [[ $1 == */arguments.cl ]]; then
            compare "$gpu" "$1" "$options"
            argument_information own | grep -q 'name: *scratch' || failed "$gpu" "$1"
        elif linked make_binary ocfe "$gpu" "$1" "$options" ${driver:+-internal_options "$driver"} &&
            is_whole ocfe >"$scratch/log"; then
            echo "passed 0 0 $gpu $1"
        else
            failed "$gpu" "$1"
        fi
    done
}

# Both objects bring the functions that ocfe adds for a complex product.
link_two_objects() (
    cd "$scratch" || return
    local start='#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable' name
    printf '%s\n' "$start" 'void fold(global cfloat *z) { *z = work_group_reduce_mul(*z); }' >callee.cl
    printf '%s\n' "$start" 'void fold(global cfloat *z);' \
        'kernel void k(global cfloat *z) { z[1] = work_group_reduce_mul(z[1]); fold(z); }' >caller.cl
    for name in callee caller; do
        linked compile skl $name.cl -options -cl-std=CL2.0 -spv_only -output_no_suffix || return
    done
    ocloc link -file binaries/callee.spv -file binaries/caller.spv -out linked.bc &&
        compile skl linked.bc -llvm_input
)

choose_from_corpus() {
    list_programs | grep -v /test/cases/ | case $choice in
    '') grep /piglit/ | awk 'NR % 40 == 0 { print (NR % 80 ? "skl" : "tgllp") "\t" $0 }' ;;
    *) choose ;;
    esac
}

{
    gpus=(skl tgllp)
    for file in "$top"/test/clients/ocloc-kernels/*.cl; do
        gpus=("${gpus[1]}" "${gpus[0]}")
        case $choice in
        '') judge_kernel "$file" "${gpus[0]}" ;;
        *) [[ ! $file =~ ${choice/--all/.} ]] || judge_kernel "$file" "${gpus[*]}" ;;
        esac
    done
    link_two_objects >"$scratch/log" 2>&1 || failed skl "two objects"
    { choose_from_corpus || true; } | while IFS=$'\t' read -r gpu file options; do
        compare "$gpu" "$file" "$options" </dev/null
    done
} | sort >"$scratch/all"

awk '$1 != "passed" || $3 > 1.1 * $2' "$scratch/all"
cut -d' ' -f1 "$scratch/all" | uniq -c
grep -q '^passed' "$scratch/all" || die "no program was built"
awk '{ own += $2; ocfe += $3 }
    END { print "machine code:", own, "bytes by itself,", ocfe, "through ocfe"; exit ocfe > 1.02 * own }' \
    "$scratch/all" || die "there is over 2% more machine code"
! grep -q '^FAILED' "$scratch/all" || die "some programs fail, or differ in their arguments"
