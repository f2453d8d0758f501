// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel reaches an inline function that reads a host variable.
#include <hip/hip_runtime.h>
float exposure = 1;
__host__ __device__ inline float exposed(float v) {
  return v * exposure;  // expect: error host-variable-in-device-code
}
__global__ void expose(float* v) { *v = exposed(*v); }  // allow
