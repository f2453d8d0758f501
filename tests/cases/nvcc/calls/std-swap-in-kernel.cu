// build: nvcc -std=c++17
// about: std::swap is host-only, unlike std::move.
#include <utility>
__global__ void order(int* v) {
  if (v[0] > v[1]) std::swap(v[0], v[1]);  // expect: error host-call-in-device-code
}
