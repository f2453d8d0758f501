// build: nvcc -std=c++17 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_100,code=sm_100
// about: A kernel computes with __float128, which came with sm_100.
__global__ void halve(double *v) { __float128 wide = *v; *v = wide / 2; }  // expect: error unavailable-on-target
