// build: hipcc --offload-arch=gfx90a --offload-host-only
// about: What only the device pass would report is not reported.
#include <hip/hip_runtime.h>
int seed();
__host__ __device__ int next() { return seed(); }
template <class T> __global__ void fill(T *p) { *p = next(); }
void run(int *p) { fill<<<1, 1>>>(p); }
