int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

kernel void count(global int *values)
{
    values[get_global_id(0)] = fibonacci(values[get_global_id(0)]);
}
