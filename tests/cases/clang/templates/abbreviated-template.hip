// build: hipcc -std=c++20 --offload-arch=gfx90a
// about: A function with an auto parameter calls a host functor.
#include <hip/hip_runtime.h>
struct Gamma { float operator()(float v) const { return v * v; } };
__device__ float apply(auto op, float v) {
  return op(v);  // expect: error host-call-in-device-code
}
__global__ void correct(float* v) { *v = apply(Gamma{}, *v); }  // allow
