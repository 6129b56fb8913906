// options: -cl-std=CL1.2
// items: 1
// out: 0 1 1 1 1 16
// why: Clang 22 casts the generic null pointer, which this language does not have
struct record { global const int *far; local int *near; int number; };
kernel void k(global int *out, global const int *in) {
  private int *own = 0;
  struct record one = {0, 0, 3};
  struct record many[20] = {{in}};
  out[0] = in == 0;
  out[1] = own == NULL;
  out[2] = !one.near;
  out[3] = many[in[5]].far == one.far;
  out[4] = many[in[0]].far != NULL;
  out[5] = (size_t)&((global struct record *)0)->number;
}
