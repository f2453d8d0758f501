// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A kernel converts through a host-only operator.
#include <cuda_runtime.h>
struct Fixed {
  int raw;
  operator float() const { return raw / 256.0f; }
};
__global__ void widen(const Fixed* in, float* out) {
  *out = *in;  // expect: error host-call-in-device-code
}
