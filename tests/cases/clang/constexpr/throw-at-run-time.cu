// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A constexpr function throws, and a kernel runs it.
#include <cuda_runtime.h>
constexpr int checked(int n) {
  return n < 1000 ? n : throw n;  // expect: error exception-in-device-code
}
__global__ void step(int* v) { *v = checked(*v); }  // allow
