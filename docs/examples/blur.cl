/* A Gaussian blur of an image. Build with -D RADIUS=n to change its reach. */
#ifndef RADIUS
#define RADIUS 2
#endif

constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

static float weight(int2 offset, float sigma)
{
    const float2 distance = convert_float2(offset) / sigma;
    return exp(-0.5f * dot(distance, distance));
}

kernel void blur(read_only image2d_t in, write_only image2d_t out, float sigma)
{
    const int2 centre = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0.0f;
    float total = 0.0f;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            const float w = weight((int2)(x, y), sigma);
            sum += w * read_imagef(in, nearest, centre + (int2)(x, y));
            total += w;
        }
    }
    write_imagef(out, centre, sum / total);
}
