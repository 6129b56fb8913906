/* Warnings and errors. */
#define LIMIT 1
#define LIMIT 2

kernel void mistaken(global int *out, float4 v)
{
    char small = 300;
    if (out[0] = small)
        out[1] == LIMIT;
#ifdef BROKEN
    out[2] = undeclared + v.q + sin(out)
#endif
}
