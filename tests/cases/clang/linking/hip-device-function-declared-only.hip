// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Without -fgpu-rdc, a device function that is only declared is an undefined hidden symbol when this file is compiled.
#include <hip/hip_runtime.h>
__device__ float damping(float speed);
__global__ void slow_down(float* speed) { *speed *= damping(*speed); } // expect: error missing-device-definition
