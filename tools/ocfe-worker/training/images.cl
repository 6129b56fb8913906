/* Image processing: vectors, samplers, float maths and small helpers, not all of them used. */
#ifndef GAMMA
#define GAMMA 2.2f
#endif
#define CLIP(x) clamp((x), 0.0f, 1.0f)
#define INSIDE(x, y) ((x) < width && (y) < height)

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
constant float taps[3][3] = {{0.0625f, 0.125f, 0.0625f}, {0.125f, 0.25f, 0.125f}, {0.0625f, 0.125f, 0.0625f}};

typedef enum mode { MODE_ADD = 1, MODE_MULTIPLY, MODE_SCREEN, MODE_DARKEN, MODE_HUE = 1 << 4 } mode;

typedef struct profile {
    float matrix[9];
    float4 white;
    int size;
    unsigned int flags;
} profile;

// The weights of Rec. 709.
static inline float luminance(const float4 pixel)
{
    return 0.2126729f * pixel.x + 0.7151522f * pixel.y + 0.0721750f * pixel.z;
}

inline float4 transform(const float4 in, constant const profile *const p)
{
    float4 out = (float4)(0.0f, 0.0f, 0.0f, in.w);
    out.x = p->matrix[0] * in.x + p->matrix[1] * in.y + p->matrix[2] * in.z;
    out.y = p->matrix[3] * in.x + p->matrix[4] * in.y + p->matrix[5] * in.z;
    out.z = dot(in.xyz, (float3)(p->matrix[6], p->matrix[7], p->matrix[8]));
    return out / p->white;
}

inline float4 to_polar(float4 lab)
{
    float angle = atan2(lab.z, lab.y);
    angle = angle > 0.0f ? angle / (2.0f * M_PI_F) : 1.0f - fabs(angle) / (2.0f * M_PI_F);
    return (float4)(lab.x, hypot(lab.y, lab.z), angle, lab.w);
}

static inline float4 compress(const float4 x)
{
    const float4 limit = 216.0f / 24389.0f, slope = (float4)(24389.0f / 27.0f);
    return x > limit ? native_powr(x, (float4)(1.0f / 3.0f)) : (slope * x + 16.0f) / 116.0f;
}

float look_up(read_only image2d_t curve, const float x, global const float *tail)
{
    if (tail[0] < 0.0f || isnan(x))
        return x;
    else if (x >= 1.0f)
        return tail[1] * pow(x * tail[0], tail[2]);
    const int at = min(max((int)(x * 0x10000ul), 0), 0xffff);
    return read_imagef(curve, nearest, (int2)(at & 0xff, at >> 8)).x;
}

kernel void blend(read_only image2d_t under, read_only image2d_t over, write_only image2d_t out,
                  const int width, const int height, const int how, const float opacity)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    const float4 a = read_imagef(under, nearest, (int2)(x, y));
    float4 b = read_imagef(over, linear, (float2)(x + 0.5f, y + 0.5f)), mixed;
    switch (how & 0xff) {
    case MODE_ADD:
        mixed = a * (1.0f - opacity) + (a + b) * opacity;
        break;
    case MODE_MULTIPLY:
        mixed = CLIP(mix(a, a * b, opacity));
        break;
    case MODE_SCREEN:
        b.xyz = 1.0f - (1.0f - a.xyz) * (1.0f - b.xyz);
    case MODE_DARKEN:
        mixed = fmin(a, b);
        mixed.w = fabs(a.x - b.x) > 1e-6f && b.y != 0.0f ? sqrt(a.w) : -opacity;
        break;
    default:
        mixed = to_polar(b);
        mixed.y *= exp2(-luminance(a) * GAMMA) + log(fmax(a.z, FLT_MIN));
    }
    write_imagef(out, (int2)(x, y), select(mixed, (float4)0.0f, isinf(mixed)));
}

__kernel void smooth(__read_only image2d_t in, __write_only image2d_t out, int width, int height,
                     __constant profile *colours, __local float4 *tile)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const int row = get_local_size(0) + 2, count = row * (get_local_size(1) + 2);
    const int own = mad24((int)get_local_id(1), (int)get_local_size(0), (int)get_local_id(0));
    for (int n = own; n < count; n += get_local_size(0) * get_local_size(1)) {
        const int2 at = (int2)(get_group_id(0) * (row - 2) + n % row - 1, y + n / row - 1);
        tile[n] = transform(read_imagef(in, nearest, at), colours);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!INSIDE(x, y))
        return;
    tile += (get_local_id(1) + 1) * row + get_local_id(0) + 1;
    float4 sum = 0.0f;
    float weights[2] = {0.0f, 0.0f};
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++) {
            const float4 step = tile[j * row + i] - tile[0];
            const float weight = taps[j + 1][i + 1] * native_exp(-dot(step, step) / 0.02f);
            if (weight < 1.0e-4f)
                continue;
            sum += weight * tile[j * row + i];
            weights[(i ^ j) & 1] += weight;
        }
    write_imagef(out, (int2)(x, y), sum / (weights[0] + weights[1]));
}

kernel void quantise(global const float4 *in, global uchar4 *out, read_only image2d_t curve,
                     global const float *tail, const unsigned int width)
{
    const size_t at = get_global_id(1) * width + get_global_id(0);
    float4 pixel = in[at];
    pixel.x = look_up(curve, pixel.x, tail);
    pixel.yz = (float2)(cos(pixel.y), sin(pixel.z)) * 0.5f + 0.5f;
    out[at] = convert_uchar4_sat(round(pixel * 255.0f));
}
