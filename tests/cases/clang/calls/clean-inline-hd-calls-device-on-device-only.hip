// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An inline host-device function may call the device while no host code reaches it.
#include <hip/hip_runtime.h>
__device__ int lane() { return threadIdx.x; }
__host__ __device__ inline int next_lane() { return lane() + 1; }
__global__ void stamp(int* out) { *out = next_lane(); }
