// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A member exists in the host pass only, so the kernel reads the wrong bytes.
#include <hip/hip_runtime.h>
struct Params {  // allow
#ifndef __HIP_DEVICE_COMPILE__
  const char* label;  // allow
#endif
  float scale;  // allow
};
__global__ void scale(Params params, float* v) { *v *= params.scale; }  // expect: hazard type-differs-by-pass
void run(Params params, float* v) { scale<<<1, 1>>>(params, v); }  // allow
