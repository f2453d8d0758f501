// build: nvcc -std=c++20
// about: the toolkit redeclares std::sqrt and std::pow, and a template that calls them is still checked.
#include <cmath>
float friction();
template <class T> __device__ T decay(T level) {
  level *= friction();  // expect: error host-call-in-device-code
  return std::sqrt(2.f) * std::pow(level, 2) + std::abs(-1.f);
}
__global__ void step(float *level) { *level = decay(*level); }
