// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A lambda carries a long double to the device.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(double* out, long double step) {
  each<<<1, 64>>>([=](int i) { out[i] = i * step; });  // expect: hazard long-double-crosses-boundary
}
