// build: nvcc -std=c++17 -rdc=true
// about: A launch in another file keeps the kernel, and so what it calls is needed.
__device__ int shade(int);
__global__ void paint(int *p) { *p = shade(1); } // expect: error missing-device-definition
