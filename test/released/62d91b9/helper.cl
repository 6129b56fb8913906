typedef struct { int weight; short shift; } scale;
constant int primes[4] = {2, 3, 5, 7};

int scaled(scale by, int value)
{
    return by.weight * value << by.shift;
}
