// options: -cl-std=CL3.0
#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
#include "shapes.h"

enum direction { BACK = -1, STILL, FORTH };

struct node {
    int value;
    struct node *next;
};

union word {
    uint whole;
    uchar bytes[4];
};

constant int primes[3] = {2, 3, 5};
constant int limit = 77;
global int launches = 40;

kernel void k(global int *out)
{
    local int tile[2][3];
    const int zero = out[0];
    particle first = {7 + zero, (float4)(0.5f, 1.5f, 2.5f, 3.5f)};
    enum direction way = BACK + zero;
    struct node tail = {11, 0}, head = {10, &tail};
    union word packed = {0x04030201};
    int8 wide = (int8)(0, 1, 2, 3, 4, 5, 6, 7) + zero;
    float3 three = (float3)(1, 2, 3);
    bool is_first = !zero;
    constant int *prime = primes + 2 + zero;
    local int *cell = &tile[1][2];
    global void *untyped = out;
    cfloat turn = CMPLXF(1 + zero, 2);
    *cell = limit + zero;
    launches += *prime;
    sub_group_mask lanes = sub_group_mask_from(5u + zero);
    cfloat sum = work_group_reduce_add(turn); // calls the library
    out[0] = weigh(first, 3) + (int)cimag(sum); // in the kernel
}
