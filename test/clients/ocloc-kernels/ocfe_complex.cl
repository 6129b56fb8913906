// options: -cl-std=CL3.0
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable

kernel void multiply(global const cfloat *factors, global cfloat *products)
{
    products[get_group_id(0)] = work_group_reduce_mul(factors[get_global_id(0)]);
}
