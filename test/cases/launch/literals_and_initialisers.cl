// options:
// items: 1
// out: 8 3 6 98 1065353216 2 16256
typedef struct { int n; float4 v[3]; char text[24]; } record;
typedef union { int numbers[8]; float reals[8]; } either;
int last(record r) { return r.v[2].w; }
kernel void k(global int *out, global const int *in) {
  out[0] = last((record){in[1], {(float4)(1), (float4)(2), (float4)(5, 6, 7, 8)}, "abc"});
  out[1] = as_uchar4(0x01020304).y;
  int grid[2][8] = {{in[1]}, {1, 2, 3, 4, 5, 6, 7, 8}};
  out[2] = grid[in[1]][in[5]];
  record r = {.text = "abcdefghijklmnopqrstuvw", .n = in[1]};
  out[3] = r.text[r.n];
  out[4] = ((either){.reals = {1, 1, 1, 1, 1, 1, 1, 1}}).numbers[in[7]];
  const int2 halves[] = {as_int2(0x0000000200000001L), 0};
  out[5] = halves[in[0]].y;
  out[6] = as_short2(1.0f).y + as_char4(0.0f)[in[1]];
}
