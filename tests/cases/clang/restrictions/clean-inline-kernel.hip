// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: In the faulty twin, clang warns that it ignores inline on a kernel. Here the kernel is static.
#include <hip/hip_runtime.h>
static __global__ void step() {}
