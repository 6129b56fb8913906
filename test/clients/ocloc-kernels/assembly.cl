kernel void copy(global int *values)
{
    int copied;
    __asm__("mov (M1, 16) %0(0,0)<1> %1(0,0)<1;1,0>" : "=rw"(copied) : "rw"(values[get_global_id(0)]));
    values[get_global_id(0)] = copied + 1;
}
