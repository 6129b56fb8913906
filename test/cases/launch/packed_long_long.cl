// options: -w
// items: 1
// out: 5 1 6 1
typedef struct __attribute__((packed)) { long long sum; uchar4 tag; } record;
constant record first = {5, 1};
constant record zeros = {0};
kernel void k(global int *out, global const int *in) {
  local record shared;
  shared.sum = first.sum + in[1];
  out[0] = first.sum + zeros.sum;
  out[1] = first.tag.w;
  out[2] = shared.sum;
  out[3] = (-as_uchar4(65535))[in[1]];
}
