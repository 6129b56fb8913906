// options:
// items: 1
// out: 6 8 3
typedef union { struct { char c; long l; } s; int words[4]; } either;
typedef union { int3 three; int four[4]; } lanes;
typedef struct { int first; long long second; } wide;
int word(either u, int i) { return u.words[i]; }
int lane(lanes u, int i) { return u.four[i]; }
kernel void k(global int *out, global const int *in) {
  either u;
  lanes v;
  local wide w;
  for (int i = 0; i < 4; i++) u.words[i] = v.four[i] = in[i + 5];
  out[0] = word(u, in[1]);
  out[1] = lane(v, in[3]);
  w.first = in[3];
  out[2] = w.first;
}
