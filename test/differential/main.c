/* Generated kernels build, validate and give the results that the generator computed for them.
 *
 *     test/with-rusticl build/deps build/test/bin/test_differential [COUNT [FIRST_SEED]]
 *
 * A seed's batch settles its runtime and its options. Some batches also go through the runtime's
 * own compiler. A wrong result or a crash is put down to the driver only if the kernel fails from
 * source too, and is right through ocfe on another runtime; and that must be rare. */
#include "differential/trial.h"
#include "support/deps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    DEFAULT_COUNT = 300,
    KERNELS_PER_DRIVER_FAULT = 20 /* at least, on each runtime */
};

typedef struct tally {
    unsigned agreed[RUNTIME_COUNT];
    unsigned agreed_from_source;
    unsigned driver_faults[RUNTIME_COUNT];
    unsigned failures;
} tally;

/* Drivers' own compilers refuse these, or crash. */
static bool uses_rare_features(unsigned batch)
{
    return batch % 4 != 2;
}

/* Leaves out what a driver gets wrong on valid SPIR-V, and from its own source too. */
static void avoid_driver_faults(runtime_id runtime, dialect *allowed)
{
    /* Intel's runtime 2026.2 gives INT_MAX for mad_sat(x, (int8)1, (int8)-INT_MAX), and its
     * shuffle does not always ignore the high bits of an index. */
    allowed->mad_sat = allowed->wide_masks = runtime != RUNTIME_INTEL;
    /* PoCL 7.1 crashes on reading *p after `global int *global p = &x;`. */
    allowed->global_addresses &= runtime != RUNTIME_POCL;
    /* rusticl 25.0 cannot load an initialiser that holds an address, so ocfe refuses one for it. */
    allowed->constant_addresses = runtime != RUNTIME_RUSTICL;
    /* It misses that `*(int3 *)((uintptr_t)&v + zero)` changes when `v` does. */
    allowed->escaping_pointers = runtime != RUNTIME_RUSTICL;
    /* It copies a kernel's argument member by member, which loses what a union holds in the padding
     * of its widest member, and it reads each member from an aligned address. */
    allowed->irregular_arguments = runtime != RUNTIME_RUSTICL;
    /* It folds add_sat((ushort)33790, (ushort)32773) to 1027. */
    allowed->saturated_constants = runtime != RUNTIME_RUSTICL;
}

/* The periods have no common factor, so in time every combination comes up. */
static trial plan_batch(unsigned batch)
{
    static const char *const options[] = {"-w -cl-std=CL3.0", "-w -cl-std=CL3.0",
                                          "-w -cl-std=CL3.0 -g", "-w -cl-std=CL1.2",
                                          "-w -cl-std=CL3.0"};
    /* The other two take ten times as long for a kernel as Intel's. */
    const runtime_id runtime = batch % 9 == 1   ? RUNTIME_RUSTICL
                               : batch % 9 == 2 ? RUNTIME_POCL
                                                : RUNTIME_INTEL;
    trial planned = {.options = options[batch % COUNT_OF(options)],
                     .max_spirv_version = batch % 11 == 5 ? 100 : 0,
                     .runtime = runtime,
                     .is_optimised = batch % 7 != 6};
    const bool is_modern = !strstr(planned.options, "CL1.2") && planned.runtime != RUNTIME_RUSTICL;
    const bool is_rare = uses_rare_features(batch);
    planned.dialect = (dialect){.generic_pointers = is_modern,
                                .global_variables = is_modern,
                                .long_long = is_rare,
                                .flexible_members = is_rare,
                                .contraction = batch % 13 % 2 != 0,
                                .global_addresses = is_modern && is_rare};
    avoid_driver_faults(planned.runtime, &planned.dialect);
    return planned;
}

static bool is_drivers_fault(trial single, const outcome *found)
{
    if (single.from_source)
        return true; /* it was right through ocfe */
    if (found->is_refused)
        return false;
    single.from_source = true;
    const outcome from_source = trial_run(&single);
    const runtime_id suspect = single.runtime;
    /* rusticl's own compiler refuses most of these kernels, so it cannot be asked for more. */
    if (from_source.agrees[0] || (from_source.is_refused && suspect != RUNTIME_RUSTICL))
        return false;
    single.from_source = false;
    for (single.runtime = 0; single.runtime < RUNTIME_COUNT; single.runtime++)
        if (single.runtime != suspect && trial_run(&single).agrees[0])
            return true;
    return false;
}

static void report_failure(const trial *failed, tally *counts)
{
    buffer source = trial_source(failed);
    fprintf(stderr, "FAILED: seed %u, count %u, on %s with %s%s\n%s\n", failed->first_seed,
            failed->count, runtime_name(failed->runtime), failed->options,
            failed->is_optimised ? "" : ", unoptimised", source.data);
    buffer_free(&source);
    counts->failures++;
}

/* ocfe gives the same module each time, so a failure that does not come back was the driver's. */
static bool fails_again(const trial *range)
{
    const outcome found = trial_run(range);
    for (unsigned i = 0; i < range->count; i++)
        if (!found.agrees[i])
            return true;
    printf("seeds from %u: %s failed once, and not again\n", range->first_seed,
           runtime_name(range->runtime));
    return false;
}

/* Narrows a failure down to single kernels. Gives whether all agreed. */
static bool judge(trial range, tally *counts)
{
    const outcome found = trial_run(&range);
    unsigned first = 0;
    unsigned end = range.count;
    while (first < end && found.agrees[first])
        first++;
    while (first < end && found.agrees[end - 1])
        end--;
    *(range.from_source ? &counts->agreed_from_source : &counts->agreed[range.runtime]) +=
        range.count - (end - first);
    if (first == end)
        return true;
    if (range.count > 1) {
        trial low = range;
        low.first_seed += first;
        low.count = (end - first + 1) / 2;
        trial high = low;
        high.first_seed += low.count;
        high.count = end - first - low.count;
        const bool low_agrees = judge(low, counts);
        if ((high.count == 0 || judge(high, counts)) && low_agrees && fails_again(&range))
            report_failure(&range, counts); /* they fail only together */
    } else if (is_drivers_fault(range, &found)) {
        printf("seed %u: %s does not get it right from source either\n", range.first_seed,
               runtime_name(range.runtime));
        counts->driver_faults[range.runtime]++;
    } else {
        report_failure(&range, counts);
    }
    return false;
}

/* Gives whether the test has passed. */
static bool summarise(const tally *counts)
{
    bool passed = counts->failures == 0;
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        printf("%u agree on %s, and %u are its fault\n", counts->agreed[id], runtime_name(id),
               counts->driver_faults[id]);
        passed &= counts->driver_faults[id] <= counts->agreed[id] / KERNELS_PER_DRIVER_FAULT;
    }
    printf("%u agree from source too\n%u failed\n", counts->agreed_from_source, counts->failures);
    return passed;
}

int main(int argc, char **argv)
{
    deps_require("tools");
    runtime_require();
    /* Otherwise PoCL leaves files for each kernel, and rusticl makes code for many more lanes. */
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("LP_NATIVE_VECTOR_WIDTH", "128", 0);
    const unsigned count = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : DEFAULT_COUNT;
    const unsigned first_seed = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 0;
    tally counts = {0};
    for (unsigned seed = first_seed; seed < first_seed + count;) {
        trial batch = plan_batch(seed / BATCH);
        batch.first_seed = seed;
        batch.count = MIN(BATCH - seed % BATCH, first_seed + count - seed);
        if (judge(batch, &counts) && batch.runtime == RUNTIME_INTEL &&
            !uses_rare_features(seed / BATCH)) {
            batch.from_source = true;
            judge(batch, &counts);
        }
        seed += batch.count;
    }
    return count > 0 && summarise(&counts) ? EXIT_SUCCESS : EXIT_FAILURE;
}
