// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Packs, local types and deduced return types are no trouble for clang.
#include <hip/hip_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class... Values> auto store_sum(int* out, Values... values) {
  struct Bias { int amount; } bias{1};
  each<<<1, 1>>>([=] __device__ (int i) { out[i] = (bias.amount + ... + values); });
  return out;
}
void run(int* out) { store_sum(out, 1, 2); }
