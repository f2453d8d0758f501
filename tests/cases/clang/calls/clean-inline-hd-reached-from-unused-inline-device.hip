// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An unused inline device function emits nothing.
#include <hip/hip_runtime.h>
void log_value(float v);
__host__ __device__ inline float traced(float v) {
  log_value(v);
  return v;
}
__device__ inline float doubled(float v) { return 2 * traced(v); }
