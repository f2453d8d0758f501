// build: nvcc -std=c++17 -rdc=true
// about: In the faulty twin, a launch from the device passes the address of a local. Here it passes global memory.
__global__ void child(int *v) { *v = 1; }
__global__ void parent(int *v) { child<<<1, 1>>>(v); }
