// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A by-value capture of a local reference copies the global.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
float gain = 2;
void run(float* cells) {
  const float& local = gain;
  each<<<1, 64>>>([cells, local](int i) { cells[i] *= local; });
}
