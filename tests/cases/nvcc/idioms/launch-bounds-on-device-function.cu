// build: nvcc -std=c++17
// about: Only a kernel can have launch bounds. The same mistake is already reported for HIP.

__device__ void __launch_bounds__(256) halve(float *cell) { *cell /= 2; } // expect: error invalid-kernel-declaration

__global__ void relax(float *cells) { halve(cells + threadIdx.x); }
