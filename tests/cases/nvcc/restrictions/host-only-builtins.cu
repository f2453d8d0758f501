// build: nvcc -std=c++17
// about: A kernel calls builtins of GCC's that nvcc has only for the host.
__global__ void count(unsigned long *v) { *v = __builtin_popcountl(*v); }  // expect: error host-call-in-device-code
__global__ void width(unsigned long *v) { *v = __builtin_clzl(*v); }  // expect: error host-call-in-device-code
