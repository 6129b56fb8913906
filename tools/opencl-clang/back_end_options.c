#include "back_end_options.h"

static const char *const flags[] = {
    "-cl-force-global-mem-allocation",
    "-cl-fp64-gen-conv-emu",
    "-cl-fp64-gen-emu",
    "-cl-include-sip-csr",
    "-cl-include-sip-kernel-debug",
    "-cl-include-sip-kernel-local-debug",
    "-cl-intel-256-GRF-per-thread",
    "-cl-intel-buffer-offset-arg-required",
    "-cl-intel-debug-info",
    "-cl-intel-disable-a64WA",
    "-cl-intel-enable-auto-large-GRF-mode",
    "-cl-intel-enable-ieee-float-exception-trap",
    "-cl-intel-force-disable-4GB-buffer",
    "-cl-intel-greater-than-4GB-buffer-required",
    "-cl-intel-gtpin-rera",
    "-cl-intel-has-buffer-offset-arg",
    "-cl-intel-has-subDW-aligned-ptr-arg",
    "-cl-intel-no-prera-scheduling",
    "-cl-intel-static-profile-guided-trimming",
    "-cl-intel-use-32bit-ptr-arith",
    "-cl-kernel-debug-enable",
    "-cl-match-sincospi",
    "-cl-no-local-to-generic",
    "-cl-poison-unsupported-fp64-kernels",
    "-cl-replace-global-offsets-by-zero",
    "-dump-opt-llvm",
    "-profiler",
    "-ze-disable-compaction",
    "-ze-force-global-mem-allocation",
    "-ze-fp64-gen-conv-emu",
    "-ze-fp64-gen-emu",
    "-ze-gtpin-grf-info",
    "-ze-gtpin-rera",
    "-ze-intel-enable-ieee-float-exception-trap",
    "-ze-no-fusedCallWA",
    "-ze-no-local-to-generic",
    "-ze-opt-256-GRF-per-thread",
    "-ze-opt-buffer-offset-arg-required",
    "-ze-opt-disable",
    "-ze-opt-disable-recompilation",
    "-ze-opt-enable-auto-large-GRF-mode",
    "-ze-opt-greater-than-4GB-buffer-required",
    "-ze-opt-has-buffer-offset-arg",
    "-ze-opt-has-subDW-aligned-ptr-arg",
    "-ze-opt-large-register-file",
    "-ze-opt-static-profile-guided-trimming",
    "-ze-poison-unsupported-fp64-kernels",
    "-ze-skip-fde",
};

static const char *const with_separate_value[] = {
    "-Xfinalizer",
    "-cl-intel-large-grf-kernel",
    "-cl-intel-num-thread-per-eu",
    "-cl-intel-regular-grf-kernel",
    "-cl-intel-reqd-eu-thread-count",
    "-igc_opts",
    "-ze-exp-register-file-size",
    "-ze-gtpin-scratch-area-size",
    "-ze-opt-large-grf-kernel",
    "-ze-opt-regular-grf-kernel",
};

static bool is_among(span word, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (span_is(word, names[i]))
            return true;
    return false;
}

bool is_back_end_option(span word, option_form *form)
{
    if (is_among(word, flags, COUNT_OF(flags)))
        *form = FORM_FLAG;
    else if (is_among(word, with_separate_value, COUNT_OF(with_separate_value)))
        *form = FORM_SEPARATE;
    else if (span_starts_with(word, "-dump-opt-llvm=") ||
             span_starts_with(word, "-cl-intel-reqd-eu-thread-count"))
        *form = FORM_JOINED;
    else
        return false;
    return true;
}
