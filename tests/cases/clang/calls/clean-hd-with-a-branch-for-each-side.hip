// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Each side's calls sit in its own branch of a __HIP_DEVICE_COMPILE__ test.
#include <hip/hip_runtime.h>
int host_fetch_add(int* counter, int amount);
__host__ __device__ int fetch_add(int* counter, int amount) {
#if defined(__HIP_DEVICE_COMPILE__)
  return atomicAdd(counter, amount);
#else
  return host_fetch_add(counter, amount);
#endif
}
__global__ void count(int* counter) { fetch_add(counter, 1); }
