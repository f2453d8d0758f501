// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A lambda that only the host runs may use anything of the host's.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
float gain = 2;
void log_value(float v);
void run(float* cells) {
  auto announce = [&] { log_value(gain); };
  announce();
  const float copy = gain;
  each<<<1, 64>>>([=](int i) { cells[i] *= copy; });
}
