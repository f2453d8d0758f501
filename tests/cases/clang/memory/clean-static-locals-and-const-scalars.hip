// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Static locals of device code and const scalars need no specifier.
#include <hip/hip_runtime.h>
const int radius = 2;
static const float epsilon = 1e-6f;
__device__ int next_ticket() {
  static int issued = 0;
  static const int steps[] = {1, 2};
  return issued += steps[threadIdx.x % 2];
}
__global__ void issue(float* out) { *out = next_ticket() * radius + epsilon; }
