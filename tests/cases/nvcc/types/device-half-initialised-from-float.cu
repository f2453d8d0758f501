// build: nvcc -std=c++17
// about: The conversion is not constexpr, so the initializer is dynamic.
#include <cuda_fp16.h>
__device__ half bias = 0.f;  // expect: error invalid-device-initializer
