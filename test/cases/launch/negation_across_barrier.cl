// items: 131
// out: 1 1 1 1 1 1
// why: Intel's CPU runtime gives all work-items the last one's negation, after a barrier
float negate(float x)
{
    return -x;
}

kernel void k(global int *out, global const int *in)
{
    local float kept[6][131];
    const size_t i = get_local_id(0);
    const float a = negate(in[i] + 0.5f);
    const float b = (in[i] + 1.5f) * -1;
    const float c = (in[i] + 2.5f) / -1;
    const float d = -0.0f - (in[i] + 3.5f);
    const float2 e = -(in[i] + (float2)(4.5f, 5.5f));
    barrier(CLK_LOCAL_MEM_FENCE);
    kept[0][i] = a;
    kept[1][i] = b;
    kept[2][i] = c;
    kept[3][i] = d;
    kept[4][i] = e.x;
    kept[5][i] = e.y;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < 6)
        out[i] = kept[i][7] == -7.5f - i;
}
