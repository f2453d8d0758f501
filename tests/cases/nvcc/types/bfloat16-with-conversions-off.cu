// build: nvcc -std=c++17 -D__CUDA_NO_BFLOAT16_CONVERSIONS__
// about: PyTorch's switch removes bfloat16's conversion to float.
#include <cuda_bf16.h>
__global__ void widen(const __nv_bfloat16* in, float* out) {
  out[0] = __bfloat162float(in[0]);
  out[1] = in[1];  // expect: error invalid-half-operation
}
