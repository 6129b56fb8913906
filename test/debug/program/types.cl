// options: -cl-std=CL3.0 -w
// A variable of every kind of type, and those that the debug instructions cannot say exactly.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable

// Both unions, and both structs, are on one line and of one size.
#define NESTED struct { union { struct { union { int deep; }; }; }; }
typedef NESTED nested;
typedef nested renamed;
typedef void nothing;
typedef int row[3];
typedef enum { LOW, HIGH = 0x7fffffff } level;
enum wide { HUGE = 1L << 40 };

struct undefined;
struct odd;
struct even {
    global struct odd *next;
};
struct odd {
    global struct even *next;
    int flag : 3;
    struct {
    } empty;
    int rest[];
};
struct vast {
    char bytes[1L << 30];
    int last;
};

static int first_of(read_only image2d_t image, sampler_t sampler)
{
    return read_imagei(image, sampler, (int2)0).x;
}

kernel void opaque(global int *out, read_only image2d_t image, local int *tile)
{
    const sampler_t nearest = CLK_FILTER_NEAREST;
    event_t copied = 0;
    copied = async_work_group_copy(tile, out, 1, copied);
    wait_group_events(1, &copied);
    out[1] = first_of(image, nearest);
}

kernel void k(global int *out)
{
    constant char text[] = "text";
    renamed inner = {.deep = out[0] + 3};
    global nothing *untyped = out;
    global struct undefined *unknown = untyped;
    global struct even *ring = untyped;
    global struct vast *far = untyped;
    volatile global atomic_int *restrict counter = untyped;
    int *anywhere = out;
    const row rows[2] = {{1, 2, 3}, {4, 5, 6}};
    level height = HIGH;
    enum wide width = HUGE;
    long long longest = (long long)out[0] << 70;
    _BitInt(7) narrow = 5;
    uchar16 lanes = 1;
    cfloat2 pair = {{CMPLXF(1, 2), CMPLXF(3, 4)}};
    memory_order order = memory_order_relaxed;
    {
        int rows = 2;
        inner.deep += rows;
    }
    *anywhere = inner.deep + rows[1][out[0]] + text[out[0]] + narrow + lanes.sf + (int)(longest >> 70);
}
