// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A host-device function cannot be overloaded on space.
#include <hip/hip_runtime.h>
__device__ int worker() { return 1; }  // allow
__host__ __device__ int worker() { return 0; }  // expect: error conflicting-execution-spaces
