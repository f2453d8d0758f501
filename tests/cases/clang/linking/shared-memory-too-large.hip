// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: AMD GPUs have 64 KiB.
#include <hip/hip_runtime.h>
__global__ void stage(float *v, int at) { // allow
    __shared__ float tile[20000]; // expect: error too-much-static-memory
    tile[at + 1] = *v;
    __syncthreads();
    *v = tile[at];
}
