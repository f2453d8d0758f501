// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A lambda that only the host pass sees shifts the number in the kernel's name.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(float* cells) {
#ifndef __HIP_DEVICE_COMPILE__
  auto first = [](int i) { return i; };  // allow
  first(0);
#endif
  each<<<1, 64>>>([=](int i) { cells[i] = 0; });  // expect: hazard lambda-differs-by-pass
}
