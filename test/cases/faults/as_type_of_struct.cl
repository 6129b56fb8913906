// options:
// expect: error
// says: as_type takes a scalar or a vector
// why: Clang checks only the size, and makes a cast that is not valid
typedef struct { int n; } boxed;
kernel void k(global int *o, global boxed *b) { *o = as_int(*b); }
