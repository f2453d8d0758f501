// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Tests of __CUDA_ARCH__ that are right under HIP too.
#include <hip/hip_runtime.h>
__host__ __device__ inline int lane(const int *p) {
#if __CUDA_ARCH__ >= 800
    p++;
#endif
#ifdef __CUDA_ARCH__
    int v = __ldg(p);
#else
    int v = *p;
#endif
#ifdef __CUDA_ARCH__
    return v + threadIdx.x % 32;
#elif defined(__HIP_DEVICE_COMPILE__)
    return v + threadIdx.x % 64;
#else
    return v;
#endif
}
__global__ void find(int *p) { *p = lane(p); }
