// options: -cl-intel-greater-than-4GB-buffer-required
kernel void increment(global int *values)
{
    values[get_global_id(0)]++;
}
