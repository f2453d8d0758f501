// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An inline host-device function may call the host while no device code reaches it.
#include <hip/hip_runtime.h>
void log_value(float v);
__host__ __device__ inline float traced(float v) {
  log_value(v);
  return v;
}
float report(float v) { return traced(v); }
__global__ void mute(float* v) { *v = 0; }
