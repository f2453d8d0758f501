// build: nvcc -std=c++17 -arch=sm_80
// about: nvcc finds no ambiguity among the assignments of half2.
#include <cuda_fp16.h>
__global__ void clear(half2 *out) {
  half2 sum;
  sum = {};
  *out = sum;
}
