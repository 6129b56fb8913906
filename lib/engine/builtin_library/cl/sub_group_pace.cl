/* The size of the smallest sub-group that must reach the same collectives as the caller's. That is
 * its own, except on PoCL, where lib/engine/workarounds replaces this function. */
#include "sub_group_size.cl"

uint FUNCTION(void)
{
    return lane_count();
}
