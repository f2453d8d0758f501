// build: nvcc -std=c++17
// about: In the faulty twin, a kernel calls a deprecated function, which is a warning about plain C++. Here the function is not deprecated.
__device__ int old() { return 1; }
__global__ void use(int *v) { *v = old(); }
