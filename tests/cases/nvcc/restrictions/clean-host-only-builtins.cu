// build: nvcc -std=c++17
// about: In the faulty twin, a kernel calls builtins of GCC's that nvcc has only for the host. Here it calls the device's intrinsics.
__global__ void count(unsigned long *v) { *v = __popcll(*v); }
__global__ void width(unsigned long *v) { *v = __clzll(*v); }
