// build: hipcc -std=c++17 --offload-arch=gfx906 --offload-arch=gfx942 -Wno-ignored-attributes
// about: Each of these keeps the builtin from the older GPU, or gives it the feature.
#include <hip/hip_runtime.h>
__global__ void widen(float *to, int packed) {
#if __has_builtin(__builtin_amdgcn_cvt_f32_fp8)
    *to = __builtin_amdgcn_cvt_f32_fp8(packed, 0);
#endif
    if (sizeof(int) == 2) *to = __builtin_amdgcn_permlane64(packed);
}
__attribute__((target("fp8-conversion-insts"))) __device__ float own(int v) { return __builtin_amdgcn_cvt_f32_fp8(v, 0); }
inline __device__ unsigned unused(unsigned v) { return __builtin_amdgcn_permlane64(v); }
