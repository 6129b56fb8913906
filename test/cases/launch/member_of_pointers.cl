// items: 1
// out: 7 3 1
// on: intel pocl
// why: with opaque pointers, the translator mistypes an array of pointers inside a struct
constant short3 seven = 7;
kernel void k(global int *out, global const int *in) {
  struct { char tag; constant const short3 *to[2]; } fixed = {1, {0, &seven}};
  struct { char tag; global const int *to[2][2]; } varying = {1, {{0, in + 3}, {in, in}}};
  out[0] = fixed.to[in[1]]->y;
  out[1] = *varying.to[in[0]][in[1]];
  out[2] = fixed.to[in[0]] == 0;
}
