// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: In the faulty twin, a host global's initializer calls a device function. Here the function is for both sides.
#include <hip/hip_runtime.h>
__host__ __device__ int seed() { return 4; }
int first = seed();
