// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: The same library under clang's CUDA.
#include <cuda_runtime.h>
#include <cassert>
#include <cmath>
#include <cstdio>
__global__ void inspect(float* v, double* d, int n) {
  assert(n > 0);
  float* copy = new float[n];
  memcpy(copy, v, n * sizeof(float));
  printf("%f\n", std::sqrt(n) + std::pow(copy[0], 2) + rsqrtf(v[1]) + __expf(v[2]) + min(n, 3) + std::abs(*d));
  atomicAdd(v, __shfl_xor_sync(0xffffffffu, copy[0], 1));
  __syncthreads();
  delete[] copy;
}
