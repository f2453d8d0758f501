// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: printf, assert, allocation and math all have device versions.
#include <hip/hip_runtime.h>
#include <cassert>
#include <cmath>
__global__ void inspect(float* v, double* d, int n) {
  assert(n > 0);
  float* copy = new float[n];
  memcpy(copy, v, n * sizeof(float));
  printf("%f\n", std::sqrt(n) + std::pow(copy[0], 2) + rsqrtf(v[1]) + __expf(v[2]) + min(n, 3) + std::abs(*d));
  delete[] copy;
}
