// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang warns that it ignores inline on a kernel.
#include <hip/hip_runtime.h>
inline __global__ void step() {}  // gap: missed warning
