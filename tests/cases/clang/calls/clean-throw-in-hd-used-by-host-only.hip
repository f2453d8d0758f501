// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An inline host-device function may throw while only the host runs it.
#include <hip/hip_runtime.h>
__host__ __device__ inline int checked(int i, int n) {
  if (i >= n) throw i;
  return i;
}
int pick(int i) { return checked(i, 8); }
