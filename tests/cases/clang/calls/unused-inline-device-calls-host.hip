// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A device function is checked at once, even if it is inline and unused.
#include <hip/hip_runtime.h>
float lookup_gain(int channel);
__device__ inline float boosted(float v) {
  return v * lookup_gain(0);  // expect: error host-call-in-device-code
}
