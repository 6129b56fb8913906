// options: -cl-std=CL1.2
// expect: error
// says: OpenCL C does not allow recursion: this call leads back to 'fibonacci'
// why: functions of 128-bit integers are inlined, which must end even if they are recursive
long long fibonacci(long long n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
kernel void k(global long *o) { *o = fibonacci(*o); }
