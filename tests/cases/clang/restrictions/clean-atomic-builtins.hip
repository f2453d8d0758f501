// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang has GCC's atomic builtins on the device too.
#include <hip/hip_runtime.h>
__global__ void add(int *v) { *v = __atomic_load_n(v, __ATOMIC_RELAXED) + __sync_fetch_and_add(v, 1); }
