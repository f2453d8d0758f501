// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Host code takes a device function's address, which nvcc allows.
#include <hip/hip_runtime.h>
__device__ float soften(float v) { return 0.5f * v; }
__global__ void map(float* v, float (*op)(float)) { *v = op(*v); }
void run(float* v) {
  map<<<1, 1>>>(v, &soften);  // expect: error device-call-in-host-code
}
