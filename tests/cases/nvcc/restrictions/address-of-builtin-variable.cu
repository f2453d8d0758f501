// build: nvcc -std=c++17
// about: A kernel takes the address of threadIdx.
__global__ void axis(unsigned *v) { const uint3 *at = &threadIdx; *v = at->x; }  // expect: error restricted-variable-use
