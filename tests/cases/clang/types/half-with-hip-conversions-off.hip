// build: hipcc -std=c++17 --offload-arch=gfx90a -D__HIP_NO_HALF_CONVERSIONS__
// about: PyTorch's switch removes the conversions of HIP's half.
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>
__global__ void widen(const __half* in, float* out) {
  out[0] = __half2float(in[0]);
  out[1] = static_cast<float>(in[1]);  // expect: error invalid-half-operation
}
