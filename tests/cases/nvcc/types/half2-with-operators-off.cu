// build: nvcc -std=c++17 -D__CUDA_NO_HALF2_OPERATORS__
// about: PyTorch's switch removes half2's operators.
#include <cuda_fp16.h>
__global__ void add(__half2* v) {
  v[0] = __hadd2(v[0], v[1]);
  v[1] = v[1] + v[2];  // expect: error invalid-half-operation
}
