// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An explicitly host lambda is handed to a kernel.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) {
  body(threadIdx.x);  // expect: error host-call-in-device-code
}
void run(float* cells) {
  each<<<1, 64>>>([=] __host__ (int i) { cells[i] = 0; });  // allow
}
