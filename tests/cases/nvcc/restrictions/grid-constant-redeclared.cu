// build: nvcc -std=c++17
// about: Only one of a kernel's declarations says __grid_constant__.
__global__ void step(const int n, int *v);
__global__ void step(__grid_constant__ const int n, int *v) { *v = n; }  // expect: error invalid-kernel-declaration
