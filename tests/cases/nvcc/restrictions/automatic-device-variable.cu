// build: nvcc -std=c++17
// about: A kernel declares a __device__ variable that is not static.
__global__ void count(int *out) { __device__ int calls; *out = ++calls; }  // expect: error invalid-memory-space
