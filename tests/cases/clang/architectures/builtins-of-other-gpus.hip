// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: One is of a newer GPU, and the other of a narrower wavefront.
#include <hip/hip_runtime.h>
__global__ void widen(float *to, unsigned *packed) {
    *to = __builtin_amdgcn_cvt_f32_fp8(*packed, 0); // expect: error unavailable-on-target
    *packed = __builtin_amdgcn_ballot_w32(*to > 0); // expect: error unavailable-on-target
}
