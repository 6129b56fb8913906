// options: -cl-std=CL2.0
// expect: ok
// why: a multisampled image has no levels, so its size must be asked without one
kernel void k(read_only image2d_msaa_t image, global int *o) { *o = get_image_width(image); }
