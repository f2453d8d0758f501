// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A default member initialiser counts as an initialiser of a __shared__ array.
#include <hip/hip_runtime.h>
struct Tally { int count = 0; };
__global__ void total(int* out) {
  __shared__ Tally tallies[64];  // expect: error invalid-device-initializer
  *out = tallies[threadIdx.x].count;
}
