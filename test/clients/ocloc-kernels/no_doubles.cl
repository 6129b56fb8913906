// gpus: tgllp
#ifdef cl_khr_fp64
#error this GPU has no doubles
#endif

kernel void halve(global float *values)
{
    values[get_global_id(0)] *= 0.5;
}
