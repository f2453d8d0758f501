// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: The same function is fine while only the host runs it.
#include <hip/hip_runtime.h>
float exposure = 1;
__host__ __device__ inline float exposed(float v) { return v * exposure; }
float preview(float v) { return exposed(v); }
