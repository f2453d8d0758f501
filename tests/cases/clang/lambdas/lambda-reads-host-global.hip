// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A lambda that a kernel runs reads a host variable.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
float gain = 2;
void run(float* cells) {
  each<<<1, 64>>>([=](int i) {  // allow
    cells[i] *= gain;  // expect: error host-variable-in-device-code
  });
}
