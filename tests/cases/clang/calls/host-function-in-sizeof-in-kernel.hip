// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: In a kernel, even an unevaluated host call does not resolve.
#include <hip/hip_runtime.h>
float lookup_gain(int channel);
__global__ void measure(int* out) {
  *out = sizeof(lookup_gain(0));  // expect: error host-call-in-device-code
}
