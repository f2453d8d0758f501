// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A device table of function pointers names a host function. clang says nothing, and leaves an undefined symbol in the device object.
#include <hip/hip_runtime.h>

float soften(float x) { return x / 2; }
__device__ float sharpen(float x) { return x * 2; }

using Filter = float (*)(float);
__device__ Filter filters[] = {sharpen, soften}; // expect: hazard undefined-device-symbol

__global__ void apply(float *pixel, int which) { *pixel = filters[which](*pixel); } // allow
