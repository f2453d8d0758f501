// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An unannotated lambda in host code may call the device if only kernels run it.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
__device__ float noise(int i) { return i * 0.5f; }
void run(float* cells) {
  auto jitter = [](int i) { return noise(i) + threadIdx.x; };
  each<<<1, 64>>>([=](auto i) { cells[i] += jitter(i); });
}
