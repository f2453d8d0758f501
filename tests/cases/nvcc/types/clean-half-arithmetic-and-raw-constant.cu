// build: nvcc -std=c++17
// about: A constant from __half_raw, and arithmetic between halves.
#include <cuda_fp16.h>
__global__ void blend(half* v, half2* pairs, float* out) {
  constexpr __half one = __half_raw{0x3c00};
  v[0] = v[1] * v[2] + one;
  v[1] += __float2half(0.5f);
  pairs[0] = __hfma2(pairs[0], pairs[1], __floats2half2_rn(1, 2)) - pairs[2];
  *out = __half2float(hexp(v[0])) * 0.5f + (v[0] > v[1] ? __low2float(pairs[0]) : float(v[2]));
}
