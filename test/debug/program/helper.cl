#include "shapes.h"

int weigh(particle heavy, int factor)
{
    const float4 moved = heavy.position + 1;
    int weight = heavy.id * factor;
    for (int step = 0; step < 2; step++)
        weight += step; // in the loop
    return twice(weight) + (int)moved.z; // in the helper
}

// The link must drop this, and so must not miss what it calls.
int missing(void);
int unused(void)
{
    return missing();
}
