// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel declares a __device__ variable that is not static.
#include <hip/hip_runtime.h>
__global__ void count(int *out) { __device__ int calls; *out = ++calls; }  // expect: error invalid-memory-space
