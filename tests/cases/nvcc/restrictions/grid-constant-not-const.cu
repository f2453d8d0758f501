// build: nvcc -std=c++17
// about: A __grid_constant__ parameter is not const.
__global__ void step(__grid_constant__ int n, int *v) { *v = n; }  // expect: error invalid-kernel-declaration
