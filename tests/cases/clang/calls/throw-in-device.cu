// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A device function throws.
#include <cuda_runtime.h>
__device__ int checked(int i, int n) {
  if (i >= n)
    throw i;  // expect: error exception-in-device-code
  return i;
}
