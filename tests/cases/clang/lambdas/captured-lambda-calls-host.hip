// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: The host call is in a lambda that the kernel's lambda captured.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
float lookup_gain(int channel);
void run(float* cells) {
  auto gain = [](int i) { return lookup_gain(i); };  // expect: error host-call-in-device-code
  each<<<1, 64>>>([=](int i) { cells[i] *= gain(i); });  // allow
}
