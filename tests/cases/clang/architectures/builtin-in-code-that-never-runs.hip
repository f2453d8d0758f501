// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang refuses it in any code that it generates, also where the optimizer would remove it.
#include <hip/hip_runtime.h>
__device__ unsigned uncalled(unsigned v, bool is_new) { return is_new ? __builtin_amdgcn_permlane64(v) : v; } // expect: error unavailable-on-target
