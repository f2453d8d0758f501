// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An extern __shared__ array has a bound.
#include <hip/hip_runtime.h>
__global__ void stage(int *v) { extern __shared__ int cells[32]; }  // expect: error invalid-memory-space
