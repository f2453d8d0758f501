// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A lambda that only the host pass sees comes after the launch, so the kernel keeps its name.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(float* cells) {
  each<<<1, 64>>>([=](int i) { cells[i] = 0; });
#ifndef __HIP_DEVICE_COMPILE__
  auto last = [](int i) { return i; };
  last(0);
#endif
}
