// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: std::vector's members are host-only.
#include <hip/hip_runtime.h>
#include <vector>
__global__ void count(const std::vector<int>* values, int* out) {
  *out = values->size();  // expect: error host-call-in-device-code
}
