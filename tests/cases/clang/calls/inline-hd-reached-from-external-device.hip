// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An external device function is emitted, and so is what it calls.
#include <hip/hip_runtime.h>
void log_value(float v);
__host__ __device__ inline float traced(float v) {
  log_value(v);  // expect: error host-call-in-device-code
  return v;
}
__device__ float doubled(float v) { return 2 * traced(v); }  // allow
