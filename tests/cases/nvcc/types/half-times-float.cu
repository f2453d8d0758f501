// build: nvcc -std=c++17
// about: half times float is ambiguous.
#include <cuda_fp16.h>
__global__ void scale(const __half* in, float* out) {
  *out = in[0] * 0.5f;  // expect: error invalid-half-operation
}
