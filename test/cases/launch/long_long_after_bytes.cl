// options: -w
// items: 1
// out: 5 4 2 6
typedef struct { char2 tag; long long sum; int count; } tally;
typedef struct { char name[5]; long long sums[9]; } table;
typedef struct { struct { char3 tag; long long sum; float scale[2]; } head; float2 points[5]; } path;
typedef struct { uchar16 keys[9]; uint4 flags; long long sum; bool is_open; } ledger;
kernel void k(global int *out, global const int *in) {
  local tally one;
  local table two;
  local path three;
  local ledger four;
  one = (tally){1, in[5], 3};
  two.sums[in[1]] = 4;
  three.points[0] = in[2];
  four = (ledger){{0}, 1, in[6], 0};
  out[0] = one.sum;
  out[1] = two.sums[in[1]];
  out[2] = three.points[0].x;
  out[3] = four.sum;
}
