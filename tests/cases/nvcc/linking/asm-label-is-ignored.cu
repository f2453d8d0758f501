// build: nvcc -std=c++17
// about: nvcc gives a device function its mangled name, whatever its label.
extern "C" __device__ int plain(int v) { return v; }
__device__ int other_name(int) __asm("plain");
__global__ void call(int *out) { *out = other_name(1); } // expect: error missing-device-definition
