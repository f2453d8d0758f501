// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: As an array bound, the same function is never emitted.
#include <hip/hip_runtime.h>
int report_overflow(int n);
constexpr int checked(int n) { return n < 1000 ? n : report_overflow(n); }
__global__ void stage(int* v) {
  __shared__ int tile[checked(64)];
  static_assert(checked(4) == 4, "small");
  tile[threadIdx.x] = *v;
  *v = tile[0];
}
