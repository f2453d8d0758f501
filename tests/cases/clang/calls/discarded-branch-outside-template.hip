// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Outside a template, a discarded branch of a kernel must still resolve.
#include <hip/hip_runtime.h>
constexpr bool verbose = false;
void dump(const float* v);
__global__ void scale(float* v) {
  if constexpr (verbose)
    dump(v);  // expect: error host-call-in-device-code
}
