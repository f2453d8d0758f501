// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: In the faulty twin, a kernel declares a __device__ variable that is not static. Here it is static.
#include <hip/hip_runtime.h>
__global__ void count(int *out) { static __device__ int calls; *out = ++calls; }
