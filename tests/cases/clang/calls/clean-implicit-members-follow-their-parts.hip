// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Implicit and defaulted members take the space of what they call.
#include <hip/hip_runtime.h>
struct Counter {
  int n;
  __device__ Counter() : n(0) {}
};
struct Tally { Counter hits, misses; };
struct Named : Tally { Named() = default; };
__global__ void total(int* out) {
  Named a;
  Named b = a;
  *out = b.hits.n;
}
