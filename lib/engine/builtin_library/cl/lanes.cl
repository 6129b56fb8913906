/* Moving a scalar between the lanes of a sub-group, by the best means that the device has. */
#pragma once

#if defined(cl_khr_subgroup_shuffle) && SPIRV_1_3
#define HAS_SHUFFLES 1
#define from_lane sub_group_shuffle
#define from_lane_xor sub_group_shuffle_xor
#elif defined(cl_intel_subgroups) && SPV_INTEL_subgroups
#define HAS_SHUFFLES 1
/* The plus signs promote narrow integers, which need further extensions. */
#define from_lane(x, lane) intel_sub_group_shuffle(+(x), (lane))
#define from_lane_xor(x, mask) intel_sub_group_shuffle_xor(+(x), (mask))
#else
#define HAS_SHUFFLES 0
#define from_lane(x, lane)                                                                         \
    ({                                                                                             \
        __typeof__(+(x)) found = 0;                                                                \
        uint source = 0;                                                                           \
        do {                                                                                       \
            const __typeof__(found) offered =                                                      \
                sub_group_broadcast(+(x), min(source, get_sub_group_size() - 1));                  \
            found = source == (lane) ? offered : found;                                            \
        } while (++source < get_max_sub_group_size());                                             \
        found;                                                                                     \
    })
#define from_lane_xor(x, mask) from_lane(x, get_sub_group_local_id() ^ (mask))
#endif
