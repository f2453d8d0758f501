// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A discarded branch of a template is never instantiated.
#include <hip/hip_runtime.h>
void dump(float v);
template <bool OnDevice, class T> __host__ __device__ T traced(T v) {
  if constexpr (!OnDevice) dump(v);
  return v;
}
__global__ void scale(float* v) { *v = traced<true>(*v); }
float report(float v) { return traced<false>(v); }
