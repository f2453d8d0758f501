// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: nvcc accepts a size on dynamic shared memory and clang does not. The fault is the declaration: the array is not in host memory.
#include <hip/hip_runtime.h>

__global__ void reverse(float *row) {
  extern __shared__ float staged[64]; // expect: error invalid-memory-space
  staged[threadIdx.x] = row[threadIdx.x]; // gap: missed error
  __syncthreads();
  row[threadIdx.x] = staged[63 - threadIdx.x]; // gap: missed error
}
