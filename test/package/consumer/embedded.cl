kernel void embedded(global int *out)
{
    *out = 1;
}
