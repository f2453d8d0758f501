// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Two kernels declare the dynamic shared array with two types.
#include <hip/hip_runtime.h>
__global__ void counts(int *v) { extern __shared__ int cells[]; *v = cells[0]; }
__global__ void weights(float *v) { extern __shared__ float cells[]; *v = cells[0]; }  // expect: error invalid-memory-space
