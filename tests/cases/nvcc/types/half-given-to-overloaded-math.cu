// build: nvcc -std=c++17
// about: A half converts to several of the overloads equally well.
#include <cuda_fp16.h>
__global__ void root(const half *in, float *out) { *out = sqrt(*in); }  // expect: error invalid-half-operation
