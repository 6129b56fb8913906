#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable

#include "walk.h"

kernel void walk(global const move *moves, global cfloat *places, global escapes *escaped)
{
    const uint i = get_local_id(0);

    // A turn is a factor of length 1, so the heading is the product of the turns so far.
    const cfloat turn = cexp(CMPLXF(0, radians(moves[i].degrees)));
    const cfloat heading = work_group_scan_inclusive_mul(turn);
    const cfloat place = work_group_scan_inclusive_add(heading * moves[i].length);
    places[i] = place;

    // The mask has a bit for each work-item of the sub-group. The lowest one reports for them all.
    const sub_group_mask outside = sub_group_mask_ballot(cabs(place) > FENCE_RADIUS);
    if (get_sub_group_local_id() == sub_group_mask_find_low(outside)) {
        atomic_add(&escaped->count, sub_group_mask_count(outside));
        atomic_min(&escaped->first, i);
    }
}
