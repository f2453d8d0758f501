// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An explicit __host__ keeps a constexpr function off the device.
#include <hip/hip_runtime.h>
__host__ constexpr int padded(int n) { return (n + 63) / 64 * 64; }
__global__ void pad(int* v) {
  *v = padded(*v);  // expect: error host-call-in-device-code
}
