// build: nvcc -std=c++17
// about: A kernel is declared again as a device function.
__global__ void step(int *);
__device__ void step(int *v) { *v = 1; }  // expect: error conflicting-execution-spaces
