// Phase accumulation: each sample turns the wave of its work-group by a further angle.
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable

kernel void oscillator(global const float *angle, float amplitude, global cfloat *wave)
{
    const size_t i = get_global_id(0);
    const cfloat turn = CMPLXF(cos(angle[i]), sin(angle[i]));
    wave[i] = work_group_scan_inclusive_mul(turn, amplitude);
}
