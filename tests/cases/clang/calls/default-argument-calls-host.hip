// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A default argument calls the host, and a kernel relies on it.
#include <hip/hip_runtime.h>
float configured_tolerance();
__device__ bool close_enough(float r, float tolerance = configured_tolerance()) { return r < tolerance; }  // allow
__global__ void check(const float* r, bool* done) {
  *done = close_enough(*r);  // expect: error host-call-in-device-code
}
