// build: nvcc -std=c++17 -arch=sm_80 -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_BFLOAT16_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__ --expt-relaxed-constexpr
// about: with the half conversions off, an assignment, an argument and a compound operator are errors too
#include <cuda_fp16.h>
#include <cuda_bf16.h>

__global__ void store(__half *out, float value) { out[0] = value; } // expect: error invalid-half-operation
__global__ void accumulate(__half2 *sums) { sums[0] += sums[1]; } // expect: error invalid-half-operation
__global__ void grow(const __half *in, float *out) { out[0] = expf(in[0]); } // expect: error invalid-half-operation
__global__ void bump(__half *count) { atomicAdd(count, 1.0f); } // expect: error invalid-half-operation
