// options: -cl-kernel-arg-info
typedef struct {
    int count;
    float scale;
} pair;
typedef unsigned int word;
enum side { LEFT, RIGHT };

kernel void arguments(global const float4 *restrict input, pair value, local word *scratch,
                      read_only image2d_t from, write_only image2d_t to, sampler_t sampler,
                      global volatile int *output, constant pair *table, const unsigned char small,
                      enum side side, global void *unused)
{
    *output = input->x + value.count + *scratch + table->count + small + side;
    write_imagef(to, (int2)0, read_imagef(from, sampler, (int2)0));
}
