// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Sizes that both passes agree on keep the kernel's name.
#include <hip/hip_runtime.h>
template <int Bytes> __global__ void report(int* out) { *out = Bytes; }
void run(int* out) { report<sizeof(double) + alignof(long)><<<1, 1>>>(out); }
