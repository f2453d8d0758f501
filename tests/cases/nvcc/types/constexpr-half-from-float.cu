// build: nvcc -std=c++17
// about: half's constructor from float is not constexpr.
#include <cuda_fp16.h>
constexpr __half one = 1.0f;  // expect: error invalid-half-operation
