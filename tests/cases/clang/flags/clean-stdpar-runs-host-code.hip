// build: hipcc --offload-arch=gfx90a -Xclang --hipstdpar
// about: Under --hipstdpar device code may use host functions, variables and references.
#include <hip/hip_runtime.h>
int offset;
int shifted(int x) { return x + offset; }
template <class F> __global__ void each(F f) { f(); }
void run(int *p, int by) { each<<<1, 1>>>([&] { *p = shifted(by) + offset; }); }
