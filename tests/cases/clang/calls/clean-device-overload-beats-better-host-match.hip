// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: The host overload is not viable in a kernel, so the worse match wins.
#include <hip/hip_runtime.h>
inline double squash(double v) { return v / (1 + v); }
__device__ inline float squash(float v) { return v / (1 + v); }
__global__ void activate(float* v) { *v = squash(*v * 0.5); }
