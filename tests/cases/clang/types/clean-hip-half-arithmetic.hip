// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Operators, conversions and intrinsics of HIP's half.
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>
__global__ void blend(__half* v, __half2* pairs, float* out) {
  v[0] = v[1] * v[2] + __float2half(0.5f);
  pairs[0] = __hfma2(pairs[0], pairs[1], __floats2half2_rn(1, 2));
  *out = static_cast<float>(v[0]) + __low2float(pairs[0]);
}
__half narrow(float v) { return __half(v); }
