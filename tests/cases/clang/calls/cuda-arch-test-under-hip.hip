// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: HIP never defines __CUDA_ARCH__, so ported code takes the host branch on the device.
#include <hip/hip_runtime.h>
int host_popcount(unsigned word);
__device__ int device_popcount(unsigned word);
__host__ __device__ inline int popcount(unsigned word) {
#ifdef __CUDA_ARCH__
  return device_popcount(word);
#else
  return host_popcount(word);  // expect: error host-call-in-device-code
#endif
}
__global__ void count(unsigned* v) { *v = popcount(*v); }  // allow
