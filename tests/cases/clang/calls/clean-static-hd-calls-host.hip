// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A static host-device function is emitted only on the sides that use it.
#include <hip/hip_runtime.h>
void log_value(float v);
static __host__ __device__ float traced(float v) {
  log_value(v);
  return v;
}
namespace {
__host__ __device__ float traced_twice(float v) { log_value(v); return traced(v); }
}
float report(float v) { return traced_twice(v); }
