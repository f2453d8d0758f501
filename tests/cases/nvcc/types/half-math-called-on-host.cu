// build: nvcc -std=c++17
// about: Half conversions work on the host, but half math does not.
#include <cuda_fp16.h>
float root(float v) {
  const __half narrow = __float2half(v);
  return __half2float(hsqrt(narrow));  // expect: error device-call-in-host-code
}
