// options: -cl-std=CL3.0
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable

int twice(int x) { return 2 * x; }
int square(int x) { return x * x; }

kernel void apply(global int *values)
{
    int (*function)(int) = values[0] ? &twice : &square;
    values[1] = function(values[1]);
}
