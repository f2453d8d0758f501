// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An explicit __device__ keeps a constexpr function off the host.
#include <hip/hip_runtime.h>
__device__ constexpr int lanes() { return 64; }
int block_size() {
  return 4 * lanes();  // expect: error device-call-in-host-code
}
