// build: nvcc -std=c++17
// about: A kernel calls a deprecated function, which is a warning about plain C++.
[[deprecated]] __device__ int old() { return 1; }
__global__ void use(int *v) { *v = old(); }  // gap: missed warning
