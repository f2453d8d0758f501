// build: nvcc -std=c++17
// about: A kernel assigns to threadIdx.
__global__ void shift(int *v) { threadIdx.x = 1; *v = threadIdx.x; }  // expect: error restricted-variable-use
