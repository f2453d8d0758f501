// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang's pragma makes every function inside it host-device.
#include <hip/hip_runtime.h>
#pragma clang force_cuda_host_device begin
inline int twice(int v) { return 2 * v; } // hover: twice = __host__ __device__
#pragma clang force_cuda_host_device end
inline int thrice(int v) { return 3 * v; } // hover: thrice = __host__
__global__ void scale(int *v) { *v = twice(*v); } // hover: twice = __host__ __device__
