// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A specialization with its template's attributes.
#include <hip/hip_runtime.h>
template <class T> __host__ __device__ T limit() { return T(100); }
template <> __host__ __device__ inline float limit<float>() { return 1.0f; }
__global__ void saturate(float* v) { *v = limit<float>() + limit<int>(); }
