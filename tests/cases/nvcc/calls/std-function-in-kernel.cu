// build: nvcc -std=c++17
// about: std::function is host-only.
#include <functional>
__global__ void apply(const std::function<float(float)>* f, float* v) {
  *v = (*f)(*v);  // expect: error host-call-in-device-code
}
