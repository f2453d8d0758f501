// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang looks through the reference, and leaves the variable undefined in the device object.
#include <hip/hip_runtime.h>
int steps;
int &counter = steps;
__global__ void read(int *out) { *out = counter; } // expect: hazard undefined-device-symbol
