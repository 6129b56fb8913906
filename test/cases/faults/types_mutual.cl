// options: -cl-std=CL1.2
// expect: ok
// why: the translator promises a pointer to a pointer, which SPIR-V allows only for structs
struct owner { global struct part *first; };
struct part { global struct owner *owner; global struct part *global *siblings; };
kernel void k(global struct owner *o) { o->first->siblings[1]->owner = o; }
