// build: nvcc -std=c++17 --relocatable-device-code=true
// about: The long flag, and a launch from a device function.
__global__ void child(int* v) { *v = 1; }
__device__ void spawn(int* v) { child<<<1, 1>>>(v); }
__global__ void parent(int* v) { spawn(v); }
