// options:
// items: 1
// out: 9 4
extern constant int known_as[] __asm__("numbers");
constant int numbers[] = {8, 9};
__attribute__((overloadable)) int four(int x) { return 4; }
int _Z4fouri(int x);
kernel void k(global int *out, global const int *in) {
  out[0] = known_as[in[1]];
  out[1] = _Z4fouri(0);
}
