// build: hipcc -std=c++17 --offload-arch=gfx90a --offload-arch=gfx1100
// about: Only CDNA has MFMA instructions.
#include <hip/hip_runtime.h>
typedef float four __attribute__((ext_vector_type(4)));
__global__ void multiply(four *c) { *c = __builtin_amdgcn_mfma_f32_16x16x4f32(1, 2, *c, 0, 0, 0); } // expect: error unavailable-on-target
