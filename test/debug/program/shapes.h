typedef struct {
    int id;
    float4 position;
} particle;

int weigh(particle heavy, int factor);

static inline int twice(int value)
{
    return 2 * value; // in the header
}
