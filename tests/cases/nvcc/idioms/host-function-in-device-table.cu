// build: nvcc -std=c++17
// about: A device table of function pointers names a host function.

float soften(float x) { return x / 2; }
__device__ float sharpen(float x) { return x * 2; }

using Filter = float (*)(float);
__device__ Filter filters[] = {sharpen, soften}; // expect: error host-call-in-device-code

__global__ void apply(float *pixel, int which) { *pixel = filters[which](*pixel); }
