// options: -cl-std=CL2.0
// expect: ok
// why: the translator aborts unless the sizes of an ndrange are an array of exactly that length
ndrange_t plane(private const size_t *sizes) { return ndrange_2D(sizes); }
kernel void k(global int *o) {
  size_t sizes[4] = {1, 2, 3, *o};
  o[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, plane(sizes + 2), ^{});
  o[1] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_3D(sizes, sizes + 1), ^{});
}
