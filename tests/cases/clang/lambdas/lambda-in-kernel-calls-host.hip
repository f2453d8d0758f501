// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A lambda written and called in a kernel calls the host.
#include <hip/hip_runtime.h>
float lookup_gain(int channel);
__global__ void boost(float* v) {
  auto gain = [](int channel) {
    return lookup_gain(channel);  // expect: error host-call-in-device-code
  };
  *v *= gain(0);  // allow
}
