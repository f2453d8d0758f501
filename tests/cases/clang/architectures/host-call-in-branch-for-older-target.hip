// build: hipcc -std=c++17 --offload-arch=gfx942 --offload-arch=gfx1100
// about: The build has two targets, and the wrong-side call is in the branch for the one with the lower number.
#include <hip/hip_runtime.h>

float matrix_core_scale(float x);

__global__ void scale(float *value) {
#if defined(__gfx942__)
  *value = matrix_core_scale(*value); // expect: error host-call-in-device-code
#else
  *value *= 2;
#endif
}
