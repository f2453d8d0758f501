// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel calls a host function through a constexpr pointer.
#include <hip/hip_runtime.h>
float soften(float v) { return v / 2; }
constexpr float (*filter)(float) = soften;
__global__ void apply(float *v) { *v = filter(*v); }  // expect: hazard undefined-device-symbol
