// build: nvcc -std=c++17 -arch=sm_80 -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_BFLOAT16_CONVERSIONS__
// about: clang names the types of these only in its notes, or in other words.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
__global__ void step(__half *h) { (*h)++; } // expect: error invalid-half-operation
__global__ void square(__half *h) { *h *= *h; } // expect: error invalid-half-operation
__global__ void clear(__nv_bfloat16 *b) { *b = 0; } // expect: error invalid-half-operation
__global__ void choose(__half *h, float *f) { *f = *f > 0 ? *h : 0.f; } // expect: error invalid-half-operation
__global__ void mix(__nv_bfloat162 *b, __half2 *h) { *b = *h; } // expect: error invalid-half-operation
