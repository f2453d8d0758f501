// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: In the faulty twin, an extern __shared__ array has a bound. Here it has none.
#include <hip/hip_runtime.h>
__global__ void stage(int *v) { extern __shared__ int cells[]; }
