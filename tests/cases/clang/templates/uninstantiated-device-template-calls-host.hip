// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A call that depends on nothing is resolved where the template is written.
#include <hip/hip_runtime.h>
float lookup_gain(int channel);
template <class T> __device__ T boosted(T v) {
  return v * lookup_gain(0);  // expect: error host-call-in-device-code
}
