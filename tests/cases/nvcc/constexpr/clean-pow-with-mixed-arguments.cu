// build: nvcc -std=c++17
// about: nvcc allows every overload of pow in device code, though the mixed ones are constexpr host templates.
#include <cmath>
__global__ void falloff(float *v, int n) { *v = std::pow(*v, 2) + pow(2, n) + pow(*v, 0.5); }
__host__ __device__ float squared(float x) { return pow(x, 2); }
