// build: nvcc -std=c++17
// about: Nor with __device__.
__device__ __global__ void clear(float* v) { *v = 0; }  // expect: error invalid-kernel-declaration
