// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: __global__ goes with no other space.
#include <cuda_runtime.h>
__host__ __global__ void clear(float* v) { *v = 0; }  // expect: error invalid-kernel-declaration
