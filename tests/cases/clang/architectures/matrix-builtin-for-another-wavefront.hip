// build: hipcc -std=c++17 --offload-arch=gfx1100 --offload-arch=gfx1200 -mwavefrontsize64
// about: A builtin for wavefronts of 32 is missing where they have 64 lanes.
#include <hip/hip_runtime.h>
typedef float eight __attribute__((ext_vector_type(8)));
__global__ void multiply(eight *c) { *c = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32({}, {}, *c); } // expect: error unavailable-on-target
