// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A host global's initializer calls a device function.
#include <hip/hip_runtime.h>
__device__ int seed() { return 4; }
int first = seed();  // expect: error device-call-in-host-code
