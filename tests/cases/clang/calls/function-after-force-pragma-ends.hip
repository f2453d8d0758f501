// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: The pragma's end leaves later functions on the host.
#include <hip/hip_runtime.h>
#pragma clang force_cuda_host_device begin
inline int halve(int n) { return n / 2; }
#pragma clang force_cuda_host_device end
inline int third(int n) { return n / 3; }
__global__ void shrink(int* n) {
  n[0] = halve(n[0]);
  n[1] = third(n[1]);  // expect: error host-call-in-device-code
}
