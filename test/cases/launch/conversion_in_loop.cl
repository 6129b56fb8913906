// items: 1
// out: 2 127
// why: the translator loses the rounding and saturation of a value that a loop carries
kernel void k(global int *out, global const int *in) {
  int halved = in[9];
  char grown = 1;
  for (int i = 0; i < in[3]; i++) {
    halved = convert_int_rtp(halved * 0.5f);
    grown = convert_char_sat(grown * 12);
  }
  out[0] = halved;
  out[1] = grown;
}
